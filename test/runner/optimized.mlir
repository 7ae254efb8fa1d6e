// The entry point stays as it is, even if it is private.
// REQUIRES: jit
// RUN: toy-runner %s --entry-point-result=i32 | FileCheck %s --match-full-lines
// RUN: toy-runner %s --entry-point-result=i32 -O2 | FileCheck %s --match-full-lines

// CHECK: 1024
func.func private @main() -> i32 {
  %one = arith.constant 1 : i32
  %power = memref.alloca() : memref<i32>
  memref.store %one, %power[] : memref<i32>
  affine.for %i = 0 to 10 {
    %0 = memref.load %power[] : memref<i32>
    %1 = arith.addi %0, %0 : i32
    memref.store %1, %power[] : memref<i32>
  }
  %r = memref.load %power[] : memref<i32>
  return %r : i32
}
