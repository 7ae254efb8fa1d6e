// RUN: toy-opt %s --mlir-print-local-scope | FileCheck %s
// RUN: toy-opt %s --mlir-print-op-generic | toy-opt --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: @tensors(
// CHECK-NEXT: %0 = bufferization.alloc_tensor(%arg0) size_hint=%arg0 {memory_space = 1 : i64} : tensor<?xf32>
// CHECK-NEXT: %1 = bufferization.alloc_tensor() copy(%0) : tensor<?xf32>
// CHECK-NEXT: %2 = bufferization.materialize_in_destination %0 in %1 : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
// CHECK-NEXT: bufferization.materialize_in_destination %0 in restrict writable %arg1 : (tensor<?xf32>, memref<?xf32>) -> ()
// CHECK-NEXT: bufferization.dealloc_tensor %0 : tensor<?xf32>
// CHECK-NEXT: return
func.func @tensors(%n: index, %m: memref<?xf32>) {
  %0 = bufferization.alloc_tensor(%n) size_hint=%n {memory_space = 1} : tensor<?xf32>
  %1 = bufferization.alloc_tensor() copy(%0) : tensor<?xf32>
  %2 = bufferization.materialize_in_destination %0 in %1 : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  bufferization.materialize_in_destination %0 in restrict writable %m : (tensor<?xf32>, memref<?xf32>) -> ()
  bufferization.dealloc_tensor %0 : tensor<?xf32>
  return
}

// CHECK-LABEL: @buffers(
// CHECK-NEXT: %0 = bufferization.to_tensor %arg0 restrict writable : memref<*xf32> to tensor<*xf32>
// CHECK-NEXT: %1 = bufferization.to_buffer %0 read_only : tensor<*xf32> to memref<*xf32>
// CHECK-NEXT: %2 = bufferization.clone %arg0 : memref<*xf32> to memref<*xf32>
// CHECK-NEXT: %3:2 = bufferization.dealloc (%2 : memref<*xf32>) if (%arg1) retain (%arg0, %1 : memref<*xf32>, memref<*xf32>)
// CHECK-NEXT: bufferization.dealloc
// CHECK-NEXT: return
func.func @buffers(%m: memref<*xf32>, %owned: i1) {
  %0 = bufferization.to_tensor %m restrict writable : memref<*xf32> to tensor<*xf32>
  %1 = bufferization.to_buffer %0 read_only : tensor<*xf32> to memref<*xf32>
  %2 = bufferization.clone %m : memref<*xf32> to memref<*xf32>
  %3:2 = bufferization.dealloc (%2 : memref<*xf32>) if (%owned) retain (%m, %1 : memref<*xf32>, memref<*xf32>)
  bufferization.dealloc
  return
}
