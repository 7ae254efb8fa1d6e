// RUN: toy-opt %s --mlir-print-op-generic | toy-opt --mlir-print-local-scope | FileCheck %s
// RUN: toy-opt %s --mlir-print-op-generic | FileCheck %s --check-prefix=GENERIC

// CHECK-LABEL: @control
func.func @control(%n: index, %x: f32) -> f32 {
  // CHECK: affine.for %{{.*}} = -2 to %arg0 step 3 {
  affine.for %i = -2 to %n step 3 {
    // CHECK-NEXT: affine.if affine_set<(d0)[s0] : (d0 - s0 == 0)>(%arg2)[%arg0] {
    // CHECK-NEXT: } else {
    affine.if affine_set<(d0)[s0] : (d0 == s0)>(%i)[%n] {} else {}
  }
  // CHECK: = max affine_map<()[s0] -> (s0, 0)>()[%arg0] to 9 iter_args(%{{.*}} = %arg1) -> (f32) {
  %0 = affine.for %i = max affine_map<()[s0] -> (s0, 0)>()[%n] to 9 iter_args(%y = %x) -> f32 {
    affine.yield %y : f32
  // CHECK: } {tag}
  } {tag}
  // CHECK: = (max(0, %arg0), symbol(%arg0)) to (4, 5) step (1, 2) reduce ("mulf") -> (f32) {
  %1 = affine.parallel (%i, %j) = (max(0, %n), symbol(%n)) to (4, 5) step (1, 2) reduce ("mulf") -> f32 {
    affine.yield %0 : f32
  }
  return %1 : f32
}

// CHECK-LABEL: @memory
func.func @memory(%a: memref<8xf32>, %b: memref<8xf32, 1>, %tag: memref<i32>, %i: index) {
  // CHECK-NEXT: affine.load %arg0[%arg3 mod 8] : memref<8xf32>
  %x = affine.load %a[%i mod 8] : memref<8xf32>
  // CHECK-NEXT: affine.store %0, %arg0[symbol(%arg3) + 1] : memref<8xf32>
  affine.store %x, %a[symbol(%i) + 1] : memref<8xf32>
  // CHECK-NEXT: affine.vector_load %arg0[0] : memref<8xf32>, vector<4xf32>
  %v = affine.vector_load %a[0] : memref<8xf32>, vector<4xf32>
  // CHECK-NEXT: affine.vector_store %1, %arg0[4] : memref<8xf32>, vector<4xf32>
  affine.vector_store %v, %a[4] : memref<8xf32>, vector<4xf32>
  // CHECK-NEXT: affine.prefetch %arg0[%arg3], write, locality<1>, instr : memref<8xf32>
  affine.prefetch %a[%i], write, locality<1>, instr : memref<8xf32>
  // CHECK-NEXT: affine.dma_start %arg0[%arg3], %arg1[0], %arg2[], %arg3, %arg3, %arg3 :
  affine.dma_start %a[%i], %b[0], %tag[], %i, %i, %i : memref<8xf32>, memref<8xf32, 1>, memref<i32>
  // CHECK-NEXT: affine.dma_wait %arg2[], %arg3 : memref<i32>
  affine.dma_wait %tag[], %i : memref<i32>
  return
}

// CHECK-LABEL: @digits
func.func @digits(%i: index) {
  // CHECK-NEXT: affine.delinearize_index %arg0 into (%arg0, 4) : index, index, index
  %0:3 = affine.delinearize_index %i into (%i, 4) : index, index, index
  // CHECK-NEXT: affine.linearize_index disjoint [%0#1, %0#2] by (4) : index
  // GENERIC: <{disjoint, operandSegmentSizes
  %1 = affine.linearize_index disjoint [%0#1, %0#2] by (4) : index
  // CHECK-NEXT: affine.linearize_index [%0#1, %0#2] by (4) : index
  // GENERIC: <{disjoint = false, operandSegmentSizes
  %2 = affine.linearize_index [%0#1, %0#2] by (4) : index
  return
}
