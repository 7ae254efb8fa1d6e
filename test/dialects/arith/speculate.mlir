// RUN: toy-opt %s --loop-invariant-code-motion | FileCheck %s

// Only a division that cannot trap leaves a loop that may not run.
// CHECK: arith.divsi %arg0, %c3_i32
// CHECK-NEXT: scf.for
// CHECK-NEXT: arith.remui
// CHECK-NEXT: arith.floordivsi
func.func @divisions(%a: i32, %b: i32, %n: index) {
  %three = arith.constant 3 : i32
  %minus = arith.constant -1 : i32
  scf.for %i = %n to %n step %n {
    %0 = arith.divsi %a, %three : i32
    %1 = arith.remui %a, %b : i32
    %2 = arith.floordivsi %a, %minus : i32
  }
  return
}
