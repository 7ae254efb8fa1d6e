// Suppose that a front end made this IR from a file "shop.calc". The product stands there at line 2,
// column 9, and the call at line 7, column 3. Say so in the IR. After inlining, the product then knows
// both places.

func.func private @price(%count: i32, %each: i32) -> i32 {
  %price = arith.muli %count, %each : i32 loc("shop.calc":2:9)
  return %price : i32
}

func.func @bill(%count: i32, %each: i32) -> i32 {
  %bill = call @price(%count, %each) : (i32, i32) -> i32 loc("shop.calc":7:3)
  return %bill : i32
}

// RUN: toy-opt %s --inline --mlir-print-debuginfo --mlir-print-local-scope | FileCheck %s
// CHECK-LABEL: func.func @bill
// CHECK-NEXT: arith.muli
// CHECK-SAME: loc(callsite("shop.calc":2:9 at "shop.calc":7:3))
