// RUN: toy-opt %s --affine-promote-accumulators | FileCheck %s

// The element may not exist unless the loops run.
// CHECK-LABEL: @sum(
// CHECK: scf.if
// CHECK-NEXT: %[[START:.*]] = affine.load %arg1[0]
// CHECK-NEXT: %[[SUM:.*]] = affine.for {{.*}} iter_args(%[[OUTER:.*]] = %[[START]])
// CHECK-NEXT: affine.for {{.*}} iter_args(%{{.*}} = %[[OUTER]])
// CHECK-NOT: %arg1
// CHECK: affine.store %[[SUM]], %arg1[0]
func.func @sum(%a: memref<4x?xf32>, %b: memref<?xf32> {llvm.noalias}, %n: index) {
  affine.for %i = 0 to 4 {
    affine.for %j = 0 to %n {
      %x = affine.load %a[%i, %j] : memref<4x?xf32>
      %partial = affine.load %b[0] : memref<?xf32>
      %next = arith.addf %partial, %x : f32
      affine.store %next, %b[0] : memref<?xf32>
    }
  }
  return
}

// CHECK-LABEL: @read_in_another_way(
// CHECK-NOT: iter_args
func.func @read_in_another_way(%a: memref<8xf32>) {
  affine.for %i = 0 to 8 {
    %x = affine.load %a[%i] : memref<8xf32>
    %partial = affine.load %a[3] : memref<8xf32>
    %next = arith.addf %partial, %x : f32
    affine.store %next, %a[3] : memref<8xf32>
  }
  return
}
