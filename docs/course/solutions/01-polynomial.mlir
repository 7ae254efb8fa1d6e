// Make the function return x * x + 3 * y.

func.func @polynomial(%x: i32, %y: i32) -> i32 {
  %square = arith.muli %x, %x : i32
  %three = arith.constant 3 : i32
  %triple = arith.muli %three, %y : i32
  %result = arith.addi %square, %triple : i32
  return %result : i32
}

// The results for (2, 5), (-4, 1) and (10, -7):
// RUN: toy-opt %s -o %t
// RUN: cat %s %S/../Inputs/01-polynomial.mlir | toy-runner --entry-point-result=void | FileCheck %s --match-full-lines
// CHECK: 19
// CHECK-NEXT: 19
// CHECK-NEXT: 79
