// RUN: toy-opt %s --split-input-file --verify-diagnostics --convert-to-emitc

func.func @f() {
  // expected-error @+1 {{failed to legalize operation 'arith.constant': C computes with single numbers only}}
  %0 = arith.constant dense<1.0> : tensor<4xf32>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{failed to legalize operation 'memref.alloca': 'memref<4xf32, strided<[2]>>' is not a C array: it needs a static shape that fits in memory, the identity layout and elements that C has}}
  %0 = memref.alloca() : memref<4xf32, strided<[2]>>
  return
}
