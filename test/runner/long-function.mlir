// Values that are used far from their definitions go by way of the stack.

// REQUIRES: jit
// RUN: toy-opt %s --affine-loop-unroll=unroll-factor=400 -o %t.mlir
// RUN: toy-runner %t.mlir --entry-point-result=i64 | FileCheck %s --match-full-lines
// RUN: toy-runner %t.mlir --entry-point-result=i64 -O2 | FileCheck %s --match-full-lines

func.func @count(%start: i64, %step: i64) -> i64 {
  %double = arith.addi %step, %step : i64
  %sum = affine.for %i = 0 to 1200 iter_args(%so_far = %start) -> i64 {
    %index = arith.index_cast %i : index to i64
    %term = arith.muli %index, %double : i64
    %next = arith.addi %so_far, %term : i64
    affine.yield %next : i64
  }
  %result = arith.subi %sum, %step : i64
  return %result : i64
}

// 5 + 6 * (0 + 1 + ... + 1199) - 3
// CHECK: 4316402
func.func @main() -> i64 {
  %start = arith.constant 5 : i64
  %step = arith.constant 3 : i64
  %0 = call @count(%start, %step) : (i64, i64) -> i64
  return %0 : i64
}
