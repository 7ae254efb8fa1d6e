// This function should add two signed numbers, but the verifier refuses it. Mend it, and keep the types
// of its arguments. Two ops widen an integer, `arith.extsi` as signed and `arith.extui` as unsigned:
//
//   %b = arith.extui %a : i16 to i32
//
// At first it fails with: 'arith.addi' op requires the same type for all operands and results

func.func @add(%small: i8, %large: i64) -> i64 {
  // TODO: give the addition two operands of one type.
  %sum = "arith.addi"(%small, %large) : (i8, i64) -> i64
  return %sum : i64
}

// The results for (7, 5000000000) and (-1, 1000):
// RUN: toy-opt %s -o %t
// RUN: cat %s %S/../Inputs/01-verifier.mlir | toy-runner --entry-point-result=void | FileCheck %s --match-full-lines
// CHECK: 5000000007
// CHECK-NEXT: 999
