// RUN: toy-opt %s | toy-opt | FileCheck %s

// In its custom form, a print of nothing would take the next op's result for its operand.
// CHECK-LABEL: func.func @before_a_result
// CHECK-NEXT: "vector.print"()
// CHECK-NEXT: arith.constant
func.func @before_a_result() -> i8 {
  vector.print punctuation <newline>
  %0 = arith.constant 1 : i8
  return %0 : i8
}

// CHECK-LABEL: func.func @elsewhere
// CHECK-NEXT: vector.print punctuation <comma>
// CHECK-NEXT: %[[ONE:.+]] = arith.constant
// CHECK-NEXT: vector.print %[[ONE]] : i8
// CHECK-NEXT: vector.print{{$}}
func.func @elsewhere() {
  vector.print punctuation <comma>
  %0 = arith.constant 1 : i8
  vector.print %0 : i8
  vector.print
  return
}
