// RUN: toy-opt %s --allow-unregistered-dialect --one-shot-bufferize='bufferize-function-boundaries allow-unknown-ops' | FileCheck %s

// What such an op gives is not ours to overwrite, and may be what it took.
// CHECK: %[[TAKEN:.*]] = bufferization.to_tensor %arg0
// CHECK-NEXT: %[[GIVEN:.*]] = "other.op"(%[[TAKEN]])
// CHECK-NEXT: %[[BUFFER:.*]] = bufferization.to_buffer %[[GIVEN]] read_only
// CHECK: memref.copy %arg0
// CHECK: memref.copy %[[BUFFER]]
func.func @f(%t: tensor<4xf32>, %x: f32, %i: index) -> (tensor<4xf32>, tensor<4xf32>) {
  %given = "other.op"(%t) : (tensor<4xf32>) -> tensor<4xf32>
  %first = tensor.insert %x into %t[%i] : tensor<4xf32>
  %second = tensor.insert %x into %given[%i] : tensor<4xf32>
  return %first, %second : tensor<4xf32>, tensor<4xf32>
}
