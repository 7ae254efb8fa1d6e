// Rewrites in Rust have names, and a trace shows them, the folds and the conversions.

// RUN: toy-opt %s --canonicalize --trace-patterns -o /dev/null 2>&1 | FileCheck %s --check-prefix=TRACE
// TRACE: // folded 'arith.addi' at {{.*}}named-patterns.mlir":[[@LINE+13]]:
// TRACE: // pattern scf.if.take_constant_side rewrote 'scf.if' at

// RUN: toy-opt %s --canonicalize=disable-patterns=scf.if.take_constant_side | FileCheck %s
// CHECK: scf.if %true

// RUN: toy-opt %s --lower-to-llvm --trace-patterns -o /dev/null 2>&1 | FileCheck %s --check-prefix=LOWER
// LOWER: // converted 'scf.if' at
// LOWER: // pattern{{.*}} ({{.*}}.td:{{[0-9]+}}) converted 'arith.addi' at

func.func @store(%x: i32, %cell: memref<i32>) {
  %zero = arith.constant 0 : i32
  %true = arith.constant true
  %same = arith.addi %x, %zero : i32
  scf.if %true {
    memref.store %same, %cell[] : memref<i32>
  }
  return
}
