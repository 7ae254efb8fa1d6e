// RUN: toy-opt %s --fold-memref-alias-ops --mlir-print-local-scope | FileCheck %s --check-prefixes=CHECK,PLAIN
// RUN: toy-opt %s --fold-memref-alias-ops --affine-fold-memref-alias-ops --mlir-print-local-scope \
// RUN:   | FileCheck %s --check-prefixes=CHECK,AFFINE

!Row = memref<4xf32, strided<[1], offset: ?>>
!Column = memref<4xf32, strided<[16], offset: ?>>
!Sparse = memref<4xf32, strided<[?], offset: ?>>

// CHECK-LABEL: @subview(
// CHECK-NEXT: %[[J:.*]] = affine.apply affine_map<()[s0, s1] -> (s0 * s1 + 2)>()[%arg2, %arg1]
// CHECK-NEXT: memref.load %arg0[%arg1, %[[J]]] {nontemporal = true} : memref<8x16xf32>
func.func @subview(%m: memref<8x16xf32>, %n: index, %i: index) -> f32 {
  %view = memref.subview %m[%n, 2] [1, 4] [1, %n] : memref<8x16xf32> to !Sparse
  %x = memref.load %view[%i] {nontemporal = true} : !Sparse
  return %x : f32
}

// CHECK-LABEL: @reshapes(
// CHECK-NEXT: %[[FLAT:.*]] = affine.linearize_index disjoint [%arg1, %arg2] by (3, 8)
// CHECK-NEXT: %[[AT:.*]]:2 = affine.delinearize_index %[[FLAT]] into (4, 6)
// CHECK-NEXT: memref.store %arg3, %arg0[%[[AT]]#0, %[[AT]]#1]
func.func @reshapes(%m: memref<4x6xf32>, %i: index, %j: index, %x: f32) {
  %flat = memref.collapse_shape %m [[0, 1]] : memref<4x6xf32> into memref<24xf32>
  %other = memref.expand_shape %flat [[0, 1]] output_shape [3, 8] : memref<24xf32> into memref<3x8xf32>
  memref.store %x, %other[%i, %j] : memref<3x8xf32>
  return
}

// A transfer follows its dimension, and its new indices stay outside its mask.
// CHECK-LABEL: @transfer(
// CHECK: %[[I:.*]] = affine.apply affine_map<()[s0] -> (s0 + 1)>()[%arg1]
// CHECK-NEXT: vector.mask %arg3 { vector.transfer_write %arg2, %arg0[%[[I]], %arg1]
// CHECK-SAME: permutation_map = affine_map<(d0, d1) -> (d0)>
func.func @transfer(%m: memref<8x16xf32>, %n: index, %v: vector<2xf32>, %mask: vector<2xi1>) {
  %view = memref.subview %m[1, %n] [4, 1] [1, 1] : memref<8x16xf32> to !Column
  vector.mask %mask { vector.transfer_write %v, %view[%n] {in_bounds = [true]} : vector<2xf32>, !Column } : vector<2xi1>
  return
}

// CHECK-LABEL: @vectors_that_stay(
// CHECK: vector.transfer_write %arg2, %subview[
// CHECK: vector.store %arg3, %subview_0[
// CHECK: vector.store %arg3, %expand_shape[
// CHECK: vector.transfer_write %arg2, %collapse_shape[
func.func @vectors_that_stay(%m: memref<4x4x16xf32>, %n: index, %v: vector<4xf32>, %block: vector<2x2xf32>) {
  // It would go on past the end of the view.
  %row = memref.subview %m[%n, 0, 0] [1, 1, 4] [1, 1, 1] : memref<4x4x16xf32> to !Row
  vector.transfer_write %v, %row[%n] : vector<4xf32>, !Row
  // Its rows would step through another dimension.
  %plane = memref.subview %m[0, 1, 0] [4, 1, 16] [1, 1, 1] : memref<4x4x16xf32> to memref<4x16xf32, strided<[64, 1], offset: 16>>
  vector.store %block, %plane[%n, %n] : memref<4x16xf32, strided<[64, 1], offset: 16>>, vector<2x2xf32>
  %split = memref.expand_shape %m [[0], [1], [2, 3]] output_shape [4, 4, 4, 4] : memref<4x4x16xf32> into memref<4x4x4x4xf32>
  vector.store %block, %split[%n, %n, %n, %n] : memref<4x4x4x4xf32>, vector<2x2xf32>
  // It would no longer be in bounds.
  %flat = memref.collapse_shape %m [[0, 1, 2]] : memref<4x4x16xf32> into memref<256xf32>
  vector.transfer_write %v, %flat[%n] {in_bounds = [true]} : vector<4xf32>, memref<256xf32>
  return
}

// CHECK-LABEL: @two_subviews(
// CHECK-NEXT: %[[J:.*]] = affine.apply affine_map<()[s0] -> (s0 + 3)>()[%arg1]
// CHECK-NEXT: %[[VIEW:.*]] = memref.subview %arg0[3, %[[J]]] [1, 4] [1, 1]
// CHECK-NEXT: return %[[VIEW]]
func.func @two_subviews(%m: memref<8x16xf32>, %n: index) -> !Row {
  %block = memref.subview %m[1, %n] [4, 8] [1, 1] : memref<8x16xf32> to memref<4x8xf32, strided<[16, 1], offset: ?>>
  %row = memref.subview %block[2, 3] [1, 4] [1, 1] : memref<4x8xf32, strided<[16, 1], offset: ?>> to !Row
  return %row : !Row
}

// CHECK-LABEL: @affine(
// PLAIN: affine.load %subview[
// PLAIN: affine.store %{{.*}}, %collapse_shape[
// AFFINE-NEXT: %sizes:2, %strides:2 = memref.extract_strided_metadata %arg1
// AFFINE-NEXT: affine.for %[[I:.*]] = 0 to 3
// AFFINE-NEXT: %[[J:.*]] = affine.apply affine_map<(d0)[s0] -> (d0 + s0 + 1)>(%[[I]])[%arg2]
// AFFINE-NEXT: %[[X:.*]] = affine.load %arg0[%[[I]], %[[J]]]
// AFFINE-NEXT: %[[AT:.*]]:2 = affine.delinearize_index %[[I]] into (%sizes#0, %sizes#1)
// AFFINE-NEXT: affine.store %[[X]], %arg1[%[[AT]]#0, %[[AT]]#1]
func.func @affine(%m: memref<8x16xf32>, %out: memref<?x?xf32>, %n: index) {
  %flat = memref.collapse_shape %out [[0, 1]] : memref<?x?xf32> into memref<?xf32>
  affine.for %i = 0 to 3 {
    %row = memref.subview %m[%i, %n] [1, 4] [1, 1] : memref<8x16xf32> to !Row
    %x = affine.load %row[%i + 1] : !Row
    affine.store %x, %flat[%i] : memref<?xf32>
  }
  return
}

// The offset is no valid dimension.
// CHECK-LABEL: @not_affine(
// CHECK: affine.store %arg2, %subview[0]
func.func @not_affine(%m: memref<8x16xf32>, %n: index, %x: f32) {
  scf.for %i = %n to %n step %n {
    %row = memref.subview %m[%i, 0] [1, 4] [1, 1] : memref<8x16xf32> to !Row
    affine.store %x, %row[0] : !Row
  }
  return
}
