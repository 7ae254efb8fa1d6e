// RUN: toy-opt %s --llvm-request-c-wrappers --convert-func-to-llvm | FileCheck %s

// CHECK: llvm.call @_mlir_ciface_outside
func.func private @outside(memref<f32>)

// CHECK: llvm.func @_mlir_ciface_inside(%arg0: !llvm.ptr)
func.func @inside(%m: memref<f32>) {
  return
}
