// A fault ends the program with a message and exit 1, and what it printed is kept.

// REQUIRES: jit
// RUN: not toy-runner %s --entry-point-result=void -e divide 2>&1 | FileCheck %s --check-prefix=DIVIDE
// RUN: not toy-runner %s --entry-point-result=void -e divide -O1 2>&1 | FileCheck %s --check-prefix=DIVIDE
// RUN: not toy-runner %s --entry-point-result=void -e divide_used -O2 2>&1 | FileCheck %s --check-prefix=USED
// RUN: not toy-runner %s --entry-point-result=void -e divide_wide 2>&1 | FileCheck %s --check-prefix=WIDE
// RUN: not toy-runner %s --entry-point-result=void -e overflow 2>&1 | FileCheck %s --check-prefix=OVERFLOW
// RUN: not toy-runner %s --entry-point-result=void -e dead_end 2>&1 | FileCheck %s --check-prefix=DEAD
// RUN: not toy-runner %s --entry-point-result=void -e recurse 2>&1 | FileCheck %s --check-prefix=STACK
// RUN: not toy-runner %s --entry-point-result=void -e pile_up 2>&1 | FileCheck %s --check-prefix=STACK
// RUN: not toy-runner %s --entry-point-result=void -e null 2>&1 | FileCheck %s --check-prefix=NULL
// RUN: not toy-runner %s --entry-point-result=void -e exhaust 2>&1 | FileCheck %s --check-prefix=MEMORY
// RUN: not toy-runner %s --entry-point-result=void -e give_up 2>&1 | FileCheck %s --check-prefix=ABORT

llvm.func @printI64(i64)
llvm.func @printNewline()
llvm.func @malloc(i64) -> !llvm.ptr
llvm.func @abort()

llvm.func @divide() {
  %zero = llvm.mlir.zero : i64
  %six = llvm.mlir.constant(6) : i64
  %0 = llvm.udiv %six, %six : i64
  // DIVIDE: {{^1$}}
  llvm.call @printI64(%0) : (i64) -> ()
  llvm.call @printNewline() : () -> ()
  // DIVIDE-NEXT: faults.mlir:[[@LINE+1]]:8: error: division by zero
  %1 = llvm.srem %six, %zero : i64
  llvm.return
}

// From -O2 on, a division whose result is unused is erased.
llvm.func @divide_used() {
  %zero = llvm.mlir.constant(0) : i64
  %six = llvm.mlir.constant(6) : i64
  // USED: {{^6$}}
  llvm.call @printI64(%six) : (i64) -> ()
  llvm.call @printNewline() : () -> ()
  // USED-NEXT: faults.mlir:[[@LINE+1]]:8: error: division by zero
  %0 = llvm.srem %six, %zero : i64
  llvm.call @printI64(%0) : (i64) -> ()
  llvm.return
}

llvm.func @divide_wide() {
  %zero = llvm.mlir.zero : i100
  // WIDE: faults.mlir:[[@LINE+1]]:8: error: division by zero
  %0 = llvm.udiv %zero, %zero : i100
  llvm.return
}

llvm.func @overflow() {
  %least = llvm.mlir.constant(-2147483648 : i32) : i32
  %minus_one = llvm.mlir.constant(-1 : i32) : i32
  // OVERFLOW: faults.mlir:[[@LINE+1]]:8: error: signed division overflowed
  %0 = llvm.sdiv %least, %minus_one : i32
  llvm.return
}

llvm.func @dead_end() {
  // DEAD: faults.mlir:[[@LINE+1]]:3: error: the program reached code that is marked unreachable
  llvm.unreachable
}

// STACK: error: the program overflowed its stack of 256 MiB
llvm.func @recurse() {
  %count = llvm.mlir.constant(60000) : i64
  %0 = llvm.alloca %count x i8 : (i64) -> !llvm.ptr
  llvm.store %count, %0 : i64, !llvm.ptr
  llvm.call @recurse() : () -> ()
  llvm.return
}

llvm.func @pile_up() {
  %count = llvm.mlir.constant(1000) : i64
  llvm.br ^again
^again:
  %0 = llvm.alloca %count x f64 : (i64) -> !llvm.ptr
  llvm.br ^again
}

// NULL: faults.mlir:[[@LINE+1]]:1: error: the program accessed invalid memory at 0x0
llvm.func @null() {
  %0 = llvm.mlir.zero : !llvm.ptr
  llvm.store %0, %0 : !llvm.ptr, !llvm.ptr
  llvm.return
}

// MEMORY: error: the program ran out of memory when it asked for 4611686018427387904 bytes
llvm.func @exhaust() {
  %size = llvm.mlir.constant(4611686018427387904) : i64
  %0 = llvm.call @malloc(%size) : (i64) -> !llvm.ptr
  llvm.store %size, %0 : i64, !llvm.ptr
  llvm.return
}

// ABORT: error: the program aborted
llvm.func @give_up() {
  llvm.call @abort() : () -> ()
  llvm.return
}
