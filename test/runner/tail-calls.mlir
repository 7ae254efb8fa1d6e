// Each chain of calls is far longer than the stack.

// REQUIRES: jit
// RUN: toy-runner %s --entry-point-result=i64 | grep -x 40000000
// RUN: toy-runner %s --entry-point-result=i64 -O2 | grep -x 40000000

// Too large for registers, as an argument and as a result.
!state = !llvm.array<12 x i64>

llvm.func tailcc @check(%left: i64, %state: !state) -> !state {
  %zero = llvm.mlir.zero : i64
  %done = llvm.icmp "eq" %left, %zero : i64
  llvm.cond_br %done, ^end, ^again
^end:
  llvm.return %state : !state
^again:
  %0 = llvm.call tailcc musttail @step(%left, %state) : (i64, !state) -> !state
  llvm.return %0 : !state
}

llvm.func tailcc @step(%left: i64, %state: !state) -> !state {
  %one = llvm.mlir.constant(1) : i64
  %scratch = llvm.alloca %one x !state {alignment = 64} : (i64) -> !llvm.ptr
  %fewer = llvm.sub %left, %one : i64
  %count = llvm.extractvalue %state[11] : !state
  %eight = llvm.mlir.constant(8) : i64
  %more = llvm.add %count, %eight : i64
  %next = llvm.insertvalue %more, %state[11] : !state
  %0 = llvm.call tailcc tail @check(%fewer, %next) : (i64, !state) -> !state
  llvm.return %0 : !state
}

llvm.func @main() -> i64 {
  %steps = llvm.mlir.constant(5000000) : i64
  %start = llvm.mlir.zero : !state
  %end = llvm.call tailcc @check(%steps, %start) : (i64, !state) -> !state
  %count = llvm.extractvalue %end[11] : !state
  llvm.return %count : i64
}
