// Make the function return x * x + 3 * y.
//
// At first it fails with: use of undeclared SSA value name

func.func @polynomial(%x: i32, %y: i32) -> i32 {
  %square = arith.muli %x, %x : i32
  // TODO: define %result. You will need a constant first.
  return %result : i32
}

// The results for (2, 5), (-4, 1) and (10, -7):
// RUN: toy-opt %s -o %t
// RUN: cat %s %S/../Inputs/01-polynomial.mlir | toy-runner --entry-point-result=void | FileCheck %s --match-full-lines
// CHECK: 19
// CHECK-NEXT: 19
// CHECK-NEXT: 79
