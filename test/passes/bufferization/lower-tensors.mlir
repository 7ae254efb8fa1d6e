// RUN: toy-opt %s --lower-tensors | FileCheck %s --implicit-check-not=memref.alloc --implicit-check-not=memref.dealloc --implicit-check-not=linalg.

// CHECK-LABEL: func.func @public(%arg0: memref<4xf32>) -> memref<4xf32>
// CHECK: %[[NEW:.*]] = memref.alloc()
// CHECK: arith.negf
// CHECK-NEXT: memref.store %{{.*}}, %[[NEW]]
// CHECK: return %[[NEW]]
func.func @public(%t: tensor<4xf32>) -> tensor<4xf32> {
  %new = arith.negf %t : tensor<4xf32>
  return %new : tensor<4xf32>
}

// CHECK-LABEL: @private(
// CHECK-NEXT: memref.store %arg1, %arg0
func.func private @private(%t: tensor<f32>, %x: f32) -> f32 {
  %new = tensor.insert %x into %t[] : tensor<f32>
  %y = tensor.extract %new[] : tensor<f32>
  return %y : f32
}

// CHECK-LABEL: @frees_only_what_was_a_tensor(
// CHECK-NEXT: memref.alloc() : memref<f32>
// CHECK-NEXT: %[[RESULT:.*]] = call @public
// CHECK-NEXT: memref.dealloc %[[RESULT]]
func.func @frees_only_what_was_a_tensor(%t: tensor<4xf32>) {
  %own = memref.alloc() : memref<f32>
  %result = call @public(%t) : (tensor<4xf32>) -> tensor<4xf32>
  return
}
