// RUN: toy-opt %s --load-dialect=%S/../Ctl.td --canonicalize | FileCheck %s

// CHECK-LABEL: @counts
// CHECK-NEXT: %[[SQUARE:.*]] = arith.muli %arg0, %arg0
// CHECK-NEXT: return %[[SQUARE]]
func.func @counts(%x: i32) -> i32 {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %same = ctl.repeat %zero from %x : i32 {
  ^body(%a: i32):
    %twice = arith.addi %a, %a : i32
    ctl.yield %twice : i32
  }
  %square = ctl.repeat %one from %same : i32 {
  ^body(%a: i32):
    %product = arith.muli %a, %a : i32
    ctl.yield %product : i32
  }
  return %square : i32
}

// CHECK-LABEL: @settled
// CHECK-NOT: ctl.
// CHECK: return %false, %true
func.func @settled(%b: i1) -> (i1, i1) {
  %false = arith.constant false
  %true = arith.constant true
  %and = ctl.and %false { ctl.yield %b : i1 }
  %or = ctl.or %true { ctl.yield %b : i1 }
  return %and, %or : i1, i1
}
