// REQUIRES: jit
// RUN: toy-runner %s --entry-point-result=void | FileCheck %s --match-full-lines
// RUN: toy-runner %s --entry-point-result=void -O2 | FileCheck %s --match-full-lines

llvm.func @printf(!llvm.ptr, ...) -> i32
llvm.mlir.global private constant @line("%lld\0A\00")
llvm.mlir.global private constant @fixed("<%f>\0A\00")
llvm.mlir.global private constant @mixed("%5.2f %lld %g\0A\00")
llvm.mlir.global internal @grid(dense<[[1, 2], [3, 4]]> : tensor<2x2xi24>) : !llvm.array<2 x array<2 x i24>>
llvm.mlir.global internal @halves(dense<0.5> : tensor<1000xf64>) : !llvm.array<1000 x f64>
llvm.mlir.global internal @counter(40 : i64) : i64

!record = !llvm.struct<(i8, ptr, i64)>
llvm.mlir.global internal @record() : !record {
  %0 = llvm.mlir.zero : !record
  %function = llvm.mlir.addressof @show : !llvm.ptr
  %1 = llvm.insertvalue %function, %0[1] : !record
  %number = llvm.mlir.constant(77) : i64
  %2 = llvm.insertvalue %number, %1[2] : !record
  llvm.return %2 : !record
}

llvm.func @show(%value: i64) {
  %format = llvm.mlir.addressof @line : !llvm.ptr
  %0 = llvm.call @printf(%format, %value) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, i64) -> i32
  llvm.return
}

llvm.func @fetch() -> !record {
  %address = llvm.mlir.addressof @record : !llvm.ptr
  %0 = llvm.load %address : !llvm.ptr -> !record
  llvm.return %0 : !record
}

llvm.func @globals() {
  // CHECK: 3
  %grid = llvm.mlir.addressof @grid : !llvm.ptr
  %0 = llvm.getelementptr %grid[0, 1, 0] : (!llvm.ptr) -> !llvm.ptr, !llvm.array<2 x array<2 x i24>>
  %1 = llvm.load %0 : !llvm.ptr -> i24
  %three = llvm.zext %1 : i24 to i64
  llvm.call @show(%three) : (i64) -> ()
  // CHECK-NEXT: <0.500000>
  %halves = llvm.mlir.addressof @halves : !llvm.ptr
  %2 = llvm.getelementptr %halves[999] : (!llvm.ptr) -> !llvm.ptr, f64
  %half = llvm.load %2 : !llvm.ptr -> f64
  %fixed = llvm.mlir.addressof @fixed : !llvm.ptr
  %3 = llvm.call @printf(%fixed, %half) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, f64) -> i32
  // CHECK-NEXT: 0.50 3 0.5
  %mixed = llvm.mlir.addressof @mixed : !llvm.ptr
  %4 = llvm.call @printf(%mixed, %half, %three, %half) vararg(!llvm.func<i32 (ptr, ...)>)
    : (!llvm.ptr, f64, i64, f64) -> i32
  // CHECK-NEXT: 77
  %record = llvm.call @fetch() : () -> !record
  %function = llvm.extractvalue %record[1] : !record
  %number = llvm.extractvalue %record[2] : !record
  llvm.call %function(%number) : !llvm.ptr, (i64) -> ()
  llvm.return
}

llvm.func @atomics() {
  %counter = llvm.mlir.addressof @counter : !llvm.ptr
  %two = llvm.mlir.constant(2) : i64
  // CHECK-NEXT: 40
  %old = llvm.atomicrmw add %counter, %two acq_rel : !llvm.ptr, i64
  llvm.call @show(%old) : (i64) -> ()
  // CHECK-NEXT: 42
  %refused = llvm.cmpxchg %counter, %old, %two acq_rel monotonic : !llvm.ptr, i64
  %found = llvm.extractvalue %refused[0] : !llvm.struct<(i64, i1)>
  llvm.call @show(%found) : (i64) -> ()
  // CHECK-NEXT: 2
  %0 = llvm.cmpxchg %counter, %found, %two acq_rel monotonic : !llvm.ptr, i64
  %new = llvm.load %counter atomic acquire {alignment = 8 : i64} : !llvm.ptr -> i64
  llvm.call @show(%new) : (i64) -> ()
  llvm.return
}

llvm.func @scratch(%count: i64) {
  %0 = llvm.alloca %count x i64 : (i64) -> !llvm.ptr
  llvm.store %count, %0 : i64, !llvm.ptr
  llvm.return
}

// Either alloca would fill the stack if its memory were not given back.
llvm.func @stack() {
  %zero = llvm.mlir.zero : i64
  %one = llvm.mlir.constant(1) : i64
  %count = llvm.mlir.constant(1000000) : i64
  llvm.br ^loop(%zero : i64)
^loop(%round: i64):
  llvm.call @scratch(%count) : (i64) -> ()
  %top = llvm.intr.stacksave : !llvm.ptr
  %0 = llvm.alloca %count x i64 {alignment = 64} : (i64) -> !llvm.ptr
  llvm.store %round, %0 : i64, !llvm.ptr
  llvm.call @scratch(%count) : (i64) -> ()
  %1 = llvm.load %0 : !llvm.ptr -> i64
  llvm.intr.stackrestore %top : !llvm.ptr
  %next = llvm.add %1, %one : i64
  llvm.switch %next : i64, ^loop(%next : i64) [
    500: ^done(%round : i64)
  ]
^done(%last: i64):
  // CHECK-NEXT: 499
  llvm.call @show(%last) : (i64) -> ()
  llvm.return
}

llvm.func @main() {
  llvm.call @globals() : () -> ()
  llvm.call @atomics() : () -> ()
  llvm.call @stack() : () -> ()
  llvm.return
}
