// RUN: toy-opt %s --affine-loop-unroll=unroll-factor=2 | FileCheck %s
// RUN: toy-opt %s --affine-loop-unroll=unroll-factor=-1 | FileCheck %s --check-prefix=FULL

// CHECK-LABEL: @even(
// CHECK-NEXT: affine.for %{{.*}} = 0 to 8 step 2
// CHECK-COUNT-2: affine.store
// CHECK-NOT: affine.for
// CHECK: return
// FULL-LABEL: @even(
// FULL-NOT: affine.for
// FULL-COUNT-8: affine.store
// FULL-NEXT: return
func.func @even(%a: memref<8xi32>, %x: i32) {
  affine.for %i = 0 to 8 {
    affine.store %x, %a[%i] : memref<8xi32>
  }
  return
}

// CHECK-LABEL: @left_over(
// CHECK-NEXT: affine.for %{{.*}} = 1 to 7 step 6
// CHECK-COUNT-2: affine.store
// CHECK: affine.for %{{.*}} = 7 to 8 step 3
func.func @left_over(%a: memref<8xi32>, %x: i32) {
  affine.for %i = 1 to 8 step 3 {
    affine.store %x, %a[%i] : memref<8xi32>
  }
  return
}

// The second loop must not start before the lower bound if the range is empty.
// CHECK-LABEL: @symbolic(
// CHECK: step 2
// CHECK: affine.for %{{.*}} = max
// FULL-LABEL: @symbolic(
// FULL-NEXT: affine.for
func.func @symbolic(%a: memref<8xi32>, %x: i32, %n: index) {
  affine.for %i = 0 to %n {
    affine.store %x, %a[%i] : memref<8xi32>
  }
  return
}

// CHECK-LABEL: @iter_args(
// CHECK: %[[MAIN:.*]] = affine.for {{.*}} step 2 iter_args(%[[SUM:.*]] = %arg0)
// CHECK: %[[ONCE:.*]] = arith.addi %[[SUM]],
// CHECK: %[[TWICE:.*]] = arith.addi %[[ONCE]],
// CHECK-NEXT: affine.yield %[[TWICE]]
// CHECK: %[[REST:.*]] = affine.for {{.*}} = %[[MAIN]])
// CHECK: return %[[REST]]
func.func @iter_args(%x: i32) -> i32 {
  %r = affine.for %i = 0 to 5 iter_args(%sum = %x) -> i32 {
    %next = arith.addi %sum, %x : i32
    affine.yield %next : i32
  }
  return %r : i32
}

// CHECK-LABEL: @innermost(
// CHECK-NEXT: = 0 to 8 {
// CHECK-NEXT: = 0 to 8 step 2 {
func.func @innermost(%a: memref<8x8xi32>, %x: i32) {
  affine.for %i = 0 to 8 {
    affine.for %j = 0 to 8 {
      affine.store %x, %a[%i, %j] : memref<8x8xi32>
    }
  }
  return
}

// CHECK-LABEL: @too_long(
// CHECK: step 2
// FULL-LABEL: @too_long(
// FULL-NEXT: affine.for %{{.*}} = 0 to 1000000 {
func.func @too_long(%a: memref<8xi32>, %x: i32) {
  affine.for %i = 0 to 1000000 {
    affine.store %x, %a[%i mod 8] : memref<8xi32>
  }
  return
}
