// RUN: toy-opt %s --lower-affine --split-input-file --verify-diagnostics | FileCheck %s

// CHECK-LABEL: @triangle
// CHECK: scf.for %[[I:.*]] = %{{.*}} to %arg2 step
// CHECK: %[[END:.*]] = arith.minsi %[[I]], %c8
// CHECK: scf.for %[[J:.*]] = %{{.*}} to %[[END]] step %c2
// CHECK: %[[HOLDS:.*]] = arith.cmpi eq, %[[J]],
// CHECK-NEXT: scf.if %[[HOLDS]]
// CHECK: %[[AT:.*]] = arith.muli %[[I]], %c3 overflow<nsw>
// CHECK-NEXT: memref.store %arg1, %arg0[%[[AT]]]
func.func @triangle(%a: memref<?xf32>, %x: f32, %n: index) {
  affine.for %i = 0 to %n {
    affine.for %j = 0 to min affine_map<(d0) -> (d0, 8)>(%i) step 2 {
      affine.if affine_set<(d0) : (d0 == 0)>(%j) {
        affine.store %x, %a[%i * 3] : memref<?xf32>
      }
    }
  }
  return
}

// CHECK-LABEL: @product
// CHECK: %[[ONE:.*]] = arith.constant 1.0{{.*}} : f32
// CHECK: scf.parallel {{.*}} init (%[[ONE]])
// CHECK: scf.reduce(%arg0 : f32)
// CHECK: arith.mulf
func.func @product(%x: f32) -> f32 {
  %0 = affine.parallel (%i) = (0) to (4) reduce ("mulf") -> f32 {
    affine.yield %x : f32
  }
  return %0 : f32
}

// CHECK-LABEL: @digits
// CHECK: %[[HIGH:.*]] = arith.floordivsi %arg0, %c6
// CHECK: %[[LOW:.*]] = arith.select
// CHECK: %[[SCALED:.*]] = arith.muli %[[LOW]], %arg1 overflow<nsw>
// CHECK: arith.addi %[[SCALED]], %[[HIGH]] overflow<nsw>
func.func @digits(%i: index, %n: index) -> index {
  %0:2 = affine.delinearize_index %i into (6) : index, index
  %1 = affine.linearize_index [%0#1, %0#0] by (%n) : index
  return %1 : index
}

// -----

// CHECK-LABEL: @vector
// CHECK: vector.load %arg0[%c0] : memref<8xf32>, vector<4xf32>
func.func @vector(%a: memref<8xf32>) -> vector<4xf32> {
  %0 = affine.vector_load %a[0] : memref<8xf32>, vector<4xf32>
  return %0 : vector<4xf32>
}

// -----

func.func @negative_modulus(%i: index) -> index {
  // expected-error @+1 {{modulo by non-positive value is not supported}}
  %0 = affine.apply affine_map<(d0) -> (d0 mod -2)>(%i)
  return %0 : index
}

// -----

func.func @no_identity(%x: f32) -> f32 {
  // expected-error @+1 {{no 'arith' op reduces 'f32' by "assign"}}
  %0 = affine.parallel (%i) = (0) to (4) reduce ("assign") -> f32 {
    affine.yield %x : f32
  }
  return %0 : f32
}
