// REQUIRES: jit
// RUN: toy-runner %s --load-dialect=%S/../Rat.td -e tenth --entry-point-result=i64 | FileCheck %s
// CHECK: 7381

// 1/1 + 1/2 + ... + 1/n
func.func @harmonic(%n: i64) -> !rat.fraction {
  %one = arith.constant 1 : i64
  %zero = rat.constant 0 over 1
  %end = arith.addi %n, %one : i64
  %sum = scf.for %i = %one to %end step %one iter_args(%so_far = %zero) -> !rat.fraction : i64 {
    %term = rat.make %one, %i
    %next = rat.add %so_far, %term
    scf.yield %next : !rat.fraction
  }
  return %sum : !rat.fraction
}

func.func @tenth() -> i64 {
  %ten = arith.constant 10 : i64
  %sum = call @harmonic(%ten) : (i64) -> !rat.fraction
  %numerator = rat.numerator %sum
  return %numerator : i64
}
