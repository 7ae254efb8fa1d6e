// Return a / b, or -1 if b is 0. The division must not run in that case, so branch around it with the
// ops of `cf`.
//
// At first it fails with: block with no terminator

func.func @divide(%a: i32, %b: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %failure = arith.constant -1 : i32
  %is_zero = arith.cmpi eq, %b, %zero : i32
  // TODO: end this block.
^divide:
  %quotient = arith.divsi %a, %b : i32
  // TODO: end this block.
^done(%result: i32):
  return %result : i32
}

// The results for (42, 6), (5, 0) and (-9, 3):
// RUN: toy-opt %s -o %t
// RUN: cat %s %S/../Inputs/02-blocks.mlir | toy-runner --entry-point-result=void | FileCheck %s --match-full-lines
// CHECK: 7
// CHECK-NEXT: -1
// CHECK-NEXT: -3

// RUN: FileCheck %s --input-file=%t --check-prefix=IR
// IR: cf.cond_br
