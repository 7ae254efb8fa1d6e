// REQUIRES: jit, cc
// RUN: cc -shared -fPIC %S/Inputs/library.c -o %t.so
// RUN: toy-runner %s --entry-point-result=i64 --shared-libs=%t.so | FileCheck %s --match-full-lines

!triple = !llvm.struct<(i64, f64, i64)>
llvm.mlir.global external @seed() : i64
llvm.func @spread(!llvm.ptr {llvm.sret = !triple}, i64)
llvm.func @printI64(i64)

llvm.func @main() -> i64 {
  %address = llvm.mlir.addressof @seed : !llvm.ptr
  %seed = llvm.load %address : !llvm.ptr -> i64
  // A library's function takes the place of a built-in one.
  // CHECK: library: 7
  llvm.call @printI64(%seed) : (i64) -> ()
  // CHECK-NEXT: 21
  %one = llvm.mlir.constant(1) : i64
  %room = llvm.alloca %one x !triple : (i64) -> !llvm.ptr
  llvm.call @spread(%room, %seed) : (!llvm.ptr, i64) -> ()
  %triple = llvm.load %room : !llvm.ptr -> !triple
  %last = llvm.extractvalue %triple[2] : !triple
  llvm.return %last : i64
}
