// An op that stays as it is keeps its tensor, even if a later op needs the buffer.
// RUN: toy-opt %s --allow-unregistered-dialect --one-shot-bufferize=allow-unknown-ops | FileCheck %s

func.func private @look(tensor<4xf32>)

// CHECK-LABEL: @f(
// CHECK: %[[BUFFER:.*]] = bufferization.to_buffer %arg0
// CHECK: call @look(%arg0)
// CHECK: "other.op"(%arg0)
// CHECK: memref.load %[[BUFFER]]
// CHECK: call @look(%arg0)
func.func @f(%t: tensor<4xf32>, %i: index) -> f32 {
  call @look(%t) : (tensor<4xf32>) -> ()
  "other.op"(%t) : (tensor<4xf32>) -> ()
  %x = tensor.extract %t[%i] : tensor<4xf32>
  call @look(%t) : (tensor<4xf32>) -> ()
  return %x : f32
}
