// RUN: toy-opt %s --affine-expand-index-ops | FileCheck %s

// CHECK-LABEL: @digits(
// CHECK: affine.for %[[I:.*]] =
// CHECK-NEXT: %[[DIGITS:.*]]:2 = affine.delinearize_index %[[I]]
// CHECK-NEXT: affine.store %arg2, %arg0[%[[DIGITS]]#0, %[[DIGITS]]#1]
// CHECK-NEXT: %[[ROW:.*]] = arith.muli %[[I]], %c8 overflow<nsw>
// CHECK-NEXT: %[[AT:.*]] = arith.addi %arg3, %[[ROW]] overflow<nsw>
// CHECK-NEXT: memref.store %arg2, %arg1[%[[AT]]]
func.func @digits(%grid: memref<2x2xf32>, %flat: memref<32xf32>, %x: f32, %j: index) {
  affine.for %i = 0 to 4 {
    // The store needs these to be dimensions.
    %digits:2 = affine.delinearize_index %i into (2, 2) : index, index
    affine.store %x, %grid[%digits#0, %digits#1] : memref<2x2xf32>
    %at = affine.linearize_index [%i, %j] by (4, 8) : index
    memref.store %x, %flat[%at] : memref<32xf32>
  }
  return
}
