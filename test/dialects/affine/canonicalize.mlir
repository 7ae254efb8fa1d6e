// RUN: toy-opt %s --canonicalize --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: @compose
// CHECK-NEXT: affine.for %[[I:.*]] = 0 to 12 step 4
// CHECK-NEXT: affine.for %[[J:.*]] = 0 to 4
// CHECK-NEXT: affine.store %arg1, %arg0[%[[I]] floordiv 4, %[[J]], %[[J]] + symbol(%arg2) + 12]
func.func @compose(%a: memref<?x?x?xf32>, %x: f32, %n: index) {
  %c12 = arith.constant 12 : index
  affine.for %i = 0 to %c12 step 4 {
    affine.for %j = 0 to 4 {
      %k = affine.apply affine_map<(d0, d1) -> (d0 + d1)>(%i, %j)
      affine.store %x, %a[%k floordiv 4, %k mod 4, %n + %j + %c12] : memref<?x?x?xf32>
    }
  }
  return
}

// CHECK-LABEL: @extremes
// CHECK-NEXT: affine.min affine_map<()[s0, s1] -> (8, s1, s0)>
// CHECK-NEXT: return
func.func @extremes(%a: index, %b: index) -> index {
  %0 = affine.min affine_map<(d0) -> (d0, 8)>(%a)
  %1 = affine.min affine_map<(d0, d1) -> (d0, d1, 8)>(%0, %b)
  return %1 : index
}

// CHECK-LABEL: @arithmetic
// CHECK-DAG: %[[FLOOR:.*]] = arith.constant -3 : index
// CHECK-DAG: %[[POISON:.*]] = ub.poison : index
// CHECK-DAG: %[[ZERO:.*]] = arith.constant 0 : index
// CHECK: %[[OVERFLOW:.*]] = affine.apply
// CHECK: return %[[FLOOR]], %[[POISON]], %[[OVERFLOW]], %[[ZERO]]
func.func @arithmetic(%a: index, %b: index) -> (index, index, index, index) {
  %c0 = arith.constant 0 : index
  %c = arith.constant -9 : index
  %0 = affine.apply affine_map<(d0) -> (d0 floordiv 4)>(%c)
  %1 = affine.apply affine_map<(d0)[s0] -> (d0 mod s0)>(%c)[%c0]
  %2 = affine.apply affine_map<(d0) -> (d0 * 4611686018427387904)>(%c)
  %3 = affine.apply affine_map<()[s0, s1] -> ((s0 - s0 mod s1) mod s1)>()[%a, %b]
  return %0, %1, %2, %3 : index, index, index, index
}

// A swap is known only after one iteration.
// CHECK-LABEL: @empty_loops
// CHECK-NEXT: %[[TWICE:.*]]:2 = affine.for %{{.*}} = 0 to 2
// CHECK: return %arg1, %[[TWICE]]#0
func.func @empty_loops(%a: f32, %b: f32) -> (f32, f32) {
  %0:2 = affine.for %i = 0 to 1 iter_args(%x = %a, %y = %b) -> (f32, f32) {
    affine.yield %y, %x : f32, f32
  }
  %1:2 = affine.for %i = 0 to 2 iter_args(%x = %a, %y = %b) -> (f32, f32) {
    affine.yield %y, %x : f32, f32
  }
  return %0#0, %1#0 : f32, f32
}

// CHECK-LABEL: @decided
// CHECK-NEXT: return %arg1
func.func @decided(%a: f32, %b: f32) -> f32 {
  %c1 = arith.constant 1 : index
  %0 = affine.if affine_set<(d0) : (d0 == 0)>(%c1) -> f32 {
    affine.yield %a : f32
  } else {
    affine.yield %b : f32
  }
  return %0 : f32
}

// CHECK-LABEL: @digits
// CHECK-NEXT: return %arg0, %arg0, %arg1, %arg0
func.func @digits(%i: index, %j: index) -> (index, index, index, index) {
  %0:3 = affine.delinearize_index %i into (3, 5) : index, index, index
  %1 = affine.linearize_index [%0#0, %0#1, %0#2] by (3, 5) : index
  %2 = affine.linearize_index disjoint [%i, %j] by (7) : index
  %3:2 = affine.delinearize_index %2 into (7) : index, index
  %4 = affine.apply affine_map<(d0, d1, d2) -> (d2 + d0 * 15 + d1 * 5)>(%0#0, %0#1, %0#2)
  return %1, %3#0, %3#1, %4 : index, index, index, index
}

// CHECK-LABEL: @global
// CHECK-NEXT: arith.constant 30 : i32
// CHECK-NEXT: memref.get_global
// CHECK-NEXT: affine.load %{{.*}}[2, 0]
memref.global constant @table : memref<2x2xi32> = dense<[[10, 20], [30, 40]]>
func.func @global() -> (i32, i32) {
  %table = memref.get_global @table : memref<2x2xi32>
  %inside = affine.load %table[1, 0] : memref<2x2xi32>
  %outside = affine.load %table[2, 0] : memref<2x2xi32>
  return %inside, %outside : i32, i32
}
