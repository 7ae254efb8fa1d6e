// RUN: toy-opt %s | FileCheck %s --check-prefixes=CHECK,PLAIN
// RUN: toy-opt %s --cse | FileCheck %s --check-prefixes=CHECK,CSE

// CHECK-LABEL: func.func @same(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: i8) -> i8 {
// CHECK-NEXT:    return %[[ARG0]] : i8
// CHECK-NEXT:  }
func.func @same(%a: i8) -> i8 {
  return %a : i8
}

// CHECK-LABEL: func.func @differs(
// PLAIN-SAME:      %[[ARG0:[^ ,]+]]: i8) {
// PLAIN-NEXT:    %[[V0:.+]] = arith.addi %[[ARG0]], %[[ARG0]] : i8
// PLAIN-NEXT:    return
// PLAIN-NEXT:  }
// CSE-SAME:      %[[ARG0:[^ ,]+]]: i8) {
// CSE-NEXT:    return
// CSE-NEXT:  }
func.func @differs(%a: i8) {
  %0 = arith.addi %a, %a : i8
  return
}
