// RUN: toy-opt %s --canonicalize --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: @there_and_back(
// CHECK-NEXT: return %arg0, %arg1
func.func @there_and_back(%t: tensor<4xf32>, %m: memref<4xf32>) -> (tensor<4xf32>, memref<4xf32>) {
  %0 = bufferization.to_buffer %t : tensor<4xf32> to memref<4xf32>
  %1 = bufferization.to_tensor %0 : memref<4xf32> to tensor<4xf32>
  %2 = bufferization.to_tensor %m restrict : memref<4xf32> to tensor<4xf32>
  %3 = bufferization.to_buffer %2 read_only : tensor<4xf32> to memref<4xf32>
  return %1, %3 : tensor<4xf32>, memref<4xf32>
}

// CHECK-LABEL: @written_between(
// CHECK-NEXT: %0 = bufferization.to_buffer %arg0 : tensor<f32> to memref<f32>
// CHECK-NEXT: memref.store %arg1, %0[] : memref<f32>
// CHECK-NEXT: %1 = bufferization.to_tensor %0 : memref<f32> to tensor<f32>
// CHECK-NEXT: return %1
func.func @written_between(%t: tensor<f32>, %x: f32) -> tensor<f32> {
  %0 = bufferization.to_buffer %t : tensor<f32> to memref<f32>
  memref.store %x, %0[] : memref<f32>
  %1 = bufferization.to_tensor %0 : memref<f32> to tensor<f32>
  return %1 : tensor<f32>
}

// CHECK-LABEL: @not_writable(
// CHECK-NEXT: %0 = bufferization.to_tensor %arg0 restrict : memref<f32> to tensor<f32>
// CHECK-NEXT: %1 = bufferization.to_buffer %0 : tensor<f32> to memref<f32>
// CHECK-NEXT: memref.store %arg1, %1[] : memref<f32>
// CHECK-NEXT: return
func.func @not_writable(%m: memref<f32>, %x: f32) {
  %0 = bufferization.to_tensor %m restrict : memref<f32> to tensor<f32>
  %1 = bufferization.to_buffer %0 : tensor<f32> to memref<f32>
  memref.store %x, %1[] : memref<f32>
  return
}
