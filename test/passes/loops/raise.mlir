// RUN: toy-opt %s --raise-scf-to-affine | FileCheck %s

// CHECK-LABEL: @shifted(
// CHECK: affine.for %[[I:.*]] = 0 to %arg2 {
// CHECK-NEXT: %[[X:.*]] = affine.load %arg0[%[[I]] + 1]
// CHECK-NEXT: affine.store %[[X]], %arg1[%[[I]]]
func.func @shifted(%a: memref<?xf32>, %b: memref<?xf32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    %next = arith.addi %i, %c1 : index
    %x = memref.load %a[%next] : memref<?xf32>
    memref.store %x, %b[%i] : memref<?xf32>
  }
  return
}

// CHECK-LABEL: @not_affine(
// CHECK: affine.for
// CHECK: %[[AT:.*]] = affine.load
// CHECK: memref.store %{{.*}}, %arg0[%[[AT]]]
// CHECK: scf.for %{{.*}} to %[[AT]]
// CHECK: scf.for %{{.*}} step %arg1
func.func @not_affine(%a: memref<8xindex>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    %at = memref.load %a[%i] : memref<8xindex>
    memref.store %i, %a[%at] : memref<8xindex>
    scf.for %j = %c0 to %at step %c1 {}
  }
  scf.for %i = %c0 to %n step %n {}
  return
}

// A dimension may not be a symbol.
// CHECK-LABEL: @counter_as_symbol(
// CHECK-NOT: affine.for
func.func @counter_as_symbol(%a: memref<?xindex>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    %next = affine.apply affine_map<(d) -> (d + 1)>(%i)
    %twice = affine.apply affine_map<()[s] -> (s * 2)>()[%next]
    memref.store %twice, %a[%i] : memref<?xindex>
  }
  return
}
