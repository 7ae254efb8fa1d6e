// RUN: toy-opt %s --memref-expand | FileCheck %s

// CHECK-LABEL: @ranked
// CHECK: %[[WIDTH:.*]] = arith.index_cast
// CHECK: %[[ROW:.*]] = arith.muli %{{.*}}, %[[WIDTH]]
// CHECK: memref.reinterpret_cast %arg0 to offset: [0], sizes: [3, %[[WIDTH]], 5], strides: [%[[ROW]], 5, 1]
func.func @ranked(%m: memref<?xf32>, %shape: memref<3xi16>) -> memref<3x?x5xf32> {
  %0 = memref.reshape %m(%shape) : (memref<?xf32>, memref<3xi16>) -> memref<3x?x5xf32>
  return %0 : memref<3x?x5xf32>
}

// CHECK-LABEL: @unranked
// CHECK-NEXT: memref.reshape
func.func @unranked(%m: memref<?xf32>, %shape: memref<?xindex>) -> memref<*xf32> {
  %0 = memref.reshape %m(%shape) : (memref<?xf32>, memref<?xindex>) -> memref<*xf32>
  return %0 : memref<*xf32>
}
