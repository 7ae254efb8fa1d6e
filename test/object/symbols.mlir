// C sees the public functions and globals, in an executable and in a shared library.

// REQUIRES: jit, cc, system-linux
// RUN: toy-translate --mlir-to-object %s -o %t.o
// RUN: cc -Wl,--fatal-warnings %S/Inputs/symbols.c %t.o -o %t && %t | FileCheck %s
// RUN: cc -shared %t.o -o %t.so && cc %S/Inputs/symbols.c %t.so -o %t && %t | FileCheck %s

// CHECK:      C's printI64: 8
// CHECK-NEXT: 7 1 5 1

llvm.mlir.global @answer(7) : i64
llvm.mlir.global thread_local @own(5) : i64
llvm.mlir.global external thread_local @theirs() : i64
llvm.mlir.global constant @pointer() : !llvm.ptr {
  %0 = llvm.mlir.addressof @answer : !llvm.ptr
  llvm.return %0 : !llvm.ptr
}
llvm.func extern_weak @absent()
llvm.func @printI64(i64)

// A local name hides nothing of C's.
llvm.func internal @printf() -> i64 {
  %0 = llvm.mlir.addressof @theirs : !llvm.ptr
  %1 = llvm.load %0 : !llvm.ptr -> i64
  llvm.return %1 : i64
}

llvm.func @report() -> !llvm.ptr {
  %0 = llvm.call @printf() : () -> i64
  llvm.call @printI64(%0) : (i64) -> ()
  %1 = llvm.mlir.addressof @absent : !llvm.ptr
  llvm.return %1 : !llvm.ptr
}
