// A constant that is kept in a resource becomes an array of C.
// RUN: toy-opt %s --lower-to-emitc | toy-translate --mlir-to-cpp | FileCheck %s

// CHECK: static const float {{.*}}[2] = {1.0{{.*}}, 2.0{{.*}}};
func.func @weight(%i: index) -> f32 {
  %weights = arith.constant dense_resource<weights> : tensor<2xf32>
  %weight = tensor.extract %weights[%i] : tensor<2xf32>
  return %weight : f32
}

{-# dialect_resources: { builtin: { weights: "0x040000000000803F00000040" } } #-}
