// RUN: toy-opt %s --convert-vector-to-scf | toy-opt | FileCheck %s
// RUN: toy-opt %s --convert-vector-to-scf=full-unroll | FileCheck %s

// CHECK-LABEL: @rows_in_bounds(
// CHECK-COUNT-2: vector.load %arg0{{.*}} vector<4xf32>
// CHECK-COUNT-2: vector.store
func.func @rows_in_bounds(%m: memref<8x8xf32>, %i: index, %pad: f32) {
  %v = vector.transfer_read %m[%i, %i], %pad {in_bounds = [true, true]} : memref<8x8xf32>, vector<2x4xf32>
  vector.transfer_write %v, %m[%i, %i] {in_bounds = [true, true]} : vector<2x4xf32>, memref<8x8xf32>
  return
}

// CHECK-LABEL: @row_past_the_end(
// CHECK: %[[LEFT:.*]] = arith.subi %dim, %arg1
// CHECK-NEXT: %[[INSIDE:.*]] = vector.create_mask %[[LEFT]]
// CHECK: vector.maskedload %arg0[%arg1], %[[INSIDE]]
// CHECK: %[[BOTH:.*]] = arith.andi %arg3
// CHECK-NEXT: vector.maskedstore %arg0[%arg1], %[[BOTH]]
func.func @row_past_the_end(%m: memref<?xf32>, %i: index, %pad: f32, %mask: vector<4xi1>) {
  %v = vector.transfer_read %m[%i], %pad : memref<?xf32>, vector<4xf32>
  vector.mask %mask { vector.transfer_write %v, %m[%i] : vector<4xf32>, memref<?xf32> } : vector<4xi1>
  return
}

// CHECK-LABEL: @row_with_gaps(
// CHECK: scf.if
// CHECK-NEXT: memref.load
// CHECK: else
// CHECK-NEXT: scf.yield %arg2
func.func @row_with_gaps(%m: memref<4xf32, strided<[2]>>, %i: index, %pad: f32) -> vector<2xf32> {
  %v = vector.transfer_read %m[%i], %pad : memref<4xf32, strided<[2]>>, vector<2xf32>
  return %v : vector<2xf32>
}

// CHECK-LABEL: @transposed_and_broadcast(
// CHECK-COUNT-2: vector.load {{.*}} vector<4xf32>
// CHECK: vector.transpose
// CHECK-NEXT: vector.broadcast {{.*}} to vector<3x4x2xf32>
func.func @transposed_and_broadcast(%m: memref<8x8xf32>, %i: index, %pad: f32) -> vector<3x4x2xf32> {
  %v = vector.transfer_read %m[%i, %i], %pad {in_bounds = [true, true, true], permutation_map = affine_map<(i, j) -> (0, j, i)>}
    : memref<8x8xf32>, vector<3x4x2xf32>
  return %v : vector<3x4x2xf32>
}

// The end of the line must not take the next op's result for its operand when the text is read again.
// CHECK-LABEL: @print(
// CHECK-NEXT: vector.print punctuation <open>
// CHECK: scf.for
// CHECK: vector.print punctuation <close>
// CHECK-NEXT: vector.print str "\0A"
// CHECK-NEXT: arith.negf
func.func @print(%v: vector<100xf32>, %x: f32) -> f32 {
  vector.print %v : vector<100xf32>
  %y = arith.negf %x : f32
  return %y : f32
}
