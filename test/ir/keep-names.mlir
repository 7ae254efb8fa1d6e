// RUN: toy-opt %s --allow-unregistered-dialect --keep-names --split-input-file | FileCheck %s
// RUN: toy-opt %s --allow-unregistered-dialect --keep-names --split-input-file --mlir-print-op-generic \
// RUN:   | FileCheck %s --check-prefix=GENERIC
// GENERIC: %x = "arith.addi"(%7, %7)

// An inner value may have the name of a later outer one, and a value may be used before it is defined.
// CHECK-LABEL: func.func @scopes(%c: i1, %7: i32)
// CHECK-NEXT:    %x = scf.if %c
// CHECK-NEXT:      %x = arith.addi %7, %7
// CHECK:         cf.br ^second
// CHECK-NEXT:  ^first:  // pred: ^second
// CHECK-NEXT:    return %pair#1, %late
// CHECK-NEXT:  ^second:  // pred: ^bb0
// CHECK-NEXT:    %pair:2, %late = "x.three"
func.func @scopes(%c: i1, %7: i32) -> (i32, i32) {
  %x = scf.if %c -> i32 {
    %x = arith.addi %7, %7 : i32
    scf.yield %x : i32
  } else {
    scf.yield %7 : i32
  }
  cf.br ^second
^first:
  return %pair#1, %late : i32, i32
^second:
  %pair:2, %late = "x.three"() : () -> (i32, i32, i32)
  cf.br ^first
}

// -----

// Names that are made up keep clear of those that come later.
// CHECK-LABEL: func.func @fresh
// CHECK-NEXT:    %c1_i32_0 = arith.constant 1
// CHECK-NEXT:    %1 = arith.addi %a, %a
// CHECK-NEXT:    %0 = arith.muli %a, %a
// CHECK-NEXT:    %c1_i32 = arith.subi %a, %a
func.func @fresh(%a: i32) {
  arith.constant 1 : i32
  arith.addi %a, %a : i32
  %0 = arith.muli %a, %a : i32
  %c1_i32 = arith.subi %a, %a : i32
  return
}
