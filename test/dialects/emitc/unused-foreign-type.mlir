// An unused argument is cast to void only if C has its type. The translator refuses the others.
// RUN: toy-opt %s --lower-to-emitc | FileCheck %s --implicit-check-not='(void)'

// CHECK: verbatim "(void){};" args %arg1 : i32
emitc.func @f(%buffer: memref<4xf32>, %number: i32) {
  return
}
