// C has no array without dimensions, not even in a declaration.
// RUN: toy-opt %s --convert-to-emitc | toy-opt | FileCheck %s

// CHECK: emitc.func private @take(!emitc.ptr<f32>)
func.func private @take(memref<f32>)
