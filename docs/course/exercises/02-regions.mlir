// Return 1 * 2 * ... * n, with an `scf.for`. Mind that a loop stops before its upper bound.
//
// At first it fails with: use of undeclared SSA value name

func.func @factorial(%n: i32) -> i32 {
  %one = arith.constant 1 : i32
  // TODO: define %result with a loop that carries the product so far.
  return %result : i32
}

// The results for 0, 5 and 12:
// RUN: toy-opt %s -o %t
// RUN: cat %s %S/../Inputs/02-regions.mlir | toy-runner --entry-point-result=void | FileCheck %s --match-full-lines
// CHECK: 1
// CHECK-NEXT: 120
// CHECK-NEXT: 479001600

// RUN: FileCheck %s --input-file=%t --check-prefix=IR
// IR: scf.for
