// RUN: toy-opt %s --lower-affine | FileCheck %s

// CHECK: %[[FROM:.*]] = arith.addi %arg1, %c3
// CHECK-NEXT: %[[ROW:.*]] = vector.load %arg0[%arg1, %[[FROM]]] : memref<8x8xf32>, vector<4xf32>
// CHECK: %[[TO:.*]] = arith.muli %arg1, %c2
// CHECK-NEXT: vector.store %[[ROW]], %arg0[%[[TO]], %arg1]
func.func @move(%m: memref<8x8xf32>, %i: index) {
  %row = affine.vector_load %m[%i, %i + 3] : memref<8x8xf32>, vector<4xf32>
  affine.vector_store %row, %m[%i * 2, %i] : memref<8x8xf32>, vector<4xf32>
  return
}
