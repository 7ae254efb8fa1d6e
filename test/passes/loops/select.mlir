// RUN: toy-opt %s --scf-if-to-select | FileCheck %s
// RUN: toy-opt %s --scf-if-to-select=max-ops=0 | FileCheck %s --check-prefix=NONE

// CHECK-LABEL: @cheap(
// CHECK-NEXT: %[[SUM:.*]] = arith.addi
// CHECK-NEXT: arith.select %arg0, %[[SUM]], %arg1
// NONE-NOT: arith.select
func.func @cheap(%c: i1, %x: i32) -> i32 {
  %r = scf.if %c -> i32 {
    %sum = arith.addi %x, %x : i32
    scf.yield %sum : i32
  } else {
    scf.yield %x : i32
  }
  return %r : i32
}

// CHECK-LABEL: @may_trap(
// CHECK-NEXT: scf.if
func.func @may_trap(%c: i1, %x: i32) -> i32 {
  %r = scf.if %c -> i32 {
    %quotient = arith.divsi %x, %x : i32
    scf.yield %quotient : i32
  } else {
    scf.yield %x : i32
  }
  return %r : i32
}
