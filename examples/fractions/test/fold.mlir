// RUN: toy-opt %s --load-dialect=%S/../Rat.td --canonicalize | FileCheck %s

// CHECK-LABEL: @sixth
// CHECK-NEXT: rat.constant 1 over 6
// CHECK-NEXT: return
func.func @sixth() -> !rat.fraction {
  %half = rat.constant 1 over 2
  %third = rat.constant 1 over 3
  %product = rat.mul %half, %third
  return %product : !rat.fraction
}

// CHECK-LABEL: @lowest_terms
// CHECK-DAG: %[[FRACTION:.*]] = rat.constant -3 over 2
// CHECK-DAG: %[[TWO:.*]] = arith.constant 2 : i64
// CHECK: return %[[FRACTION]], %[[TWO]]
func.func @lowest_terms() -> (!rat.fraction, i64) {
  %top = arith.constant 12 : i64
  %bottom = arith.constant -8 : i64
  %fraction = rat.make %top, %bottom
  %denominator = rat.denominator %fraction
  return %fraction, %denominator : !rat.fraction, i64
}

// CHECK-LABEL: @identities
// CHECK-NEXT: return %arg0
func.func @identities(%x: !rat.fraction) -> !rat.fraction {
  %one = rat.constant 3 over 3
  %zero = rat.constant 0 over 5
  %product = rat.mul %one, %x
  %sum = rat.add %product, %zero
  return %sum : !rat.fraction
}

// No constant has the denominator 0.
// CHECK-LABEL: @by_zero
// CHECK: rat.div
func.func @by_zero() -> !rat.fraction {
  %one = rat.constant 1 over 1
  %zero = rat.constant 0 over 1
  %quotient = rat.div %one, %zero
  return %quotient : !rat.fraction
}
