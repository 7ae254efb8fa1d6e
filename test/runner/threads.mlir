// REQUIRES: jit, cc, system-linux
// RUN: cc -shared -fPIC -pthread %S/Inputs/callers.c -o %t.so
// RUN: run() { toy-runner %s --entry-point-result=void --shared-libs=%t.so -e $1 2>&1 && echo "exit 0" || echo "exit $?"; }; \
// RUN:   for entry in own_copies divides overflows in_library quits at_exit; do run $entry; done \
// RUN:   | FileCheck %s

llvm.func @on_thread(!llvm.ptr)
llvm.func @crash_on_own_thread()
llvm.func @pthread_exit(!llvm.ptr)
llvm.func @__cxa_atexit(!llvm.ptr, !llvm.ptr, !llvm.ptr) -> i32
llvm.func @printI64(i64)
llvm.func @printNewline()
llvm.mlir.global internal thread_local @counter(5) : i64

llvm.func @count(%unused: !llvm.ptr) -> !llvm.ptr {
  %counter = llvm.mlir.addressof @counter : !llvm.ptr
  %old = llvm.load %counter : !llvm.ptr -> i64
  %new = llvm.add %old, %old : i64
  llvm.store %new, %counter : i64, !llvm.ptr
  llvm.call @printI64(%new) : (i64) -> ()
  llvm.call @printNewline() : () -> ()
  llvm.return %unused : !llvm.ptr
}

// CHECK:      {{^10$}}
// CHECK-NEXT: {{^10$}}
// CHECK-NEXT: {{^20$}}
// CHECK-NEXT: exit 0
llvm.func @own_copies() {
  %count = llvm.mlir.addressof @count : !llvm.ptr
  %0 = llvm.call @count(%count) : (!llvm.ptr) -> !llvm.ptr
  llvm.call @on_thread(%count) : (!llvm.ptr) -> ()
  %1 = llvm.call @count(%count) : (!llvm.ptr) -> !llvm.ptr
  llvm.return
}

// CHECK-NEXT: {{^10$}}
llvm.func @divide(%null: !llvm.ptr) -> !llvm.ptr {
  %0 = llvm.call @count(%null) : (!llvm.ptr) -> !llvm.ptr
  %zero = llvm.ptrtoint %null : !llvm.ptr to i64
  // CHECK-NEXT: threads.mlir:[[@LINE+1]]:8: error: division by zero
  %1 = llvm.udiv %zero, %zero : i64
  llvm.return %null : !llvm.ptr
}

// CHECK: exit 1
llvm.func @divides() {
  %divide = llvm.mlir.addressof @divide : !llvm.ptr
  llvm.call @on_thread(%divide) : (!llvm.ptr) -> ()
  llvm.return
}

llvm.func @recurse(%null: !llvm.ptr) -> !llvm.ptr {
  %0 = llvm.call @recurse(%null) : (!llvm.ptr) -> !llvm.ptr
  llvm.return %null : !llvm.ptr
}

// CHECK-NEXT: error: the program overflowed its stack of
// CHECK: exit 1
llvm.func @overflows() {
  %recurse = llvm.mlir.addressof @recurse : !llvm.ptr
  llvm.call @on_thread(%recurse) : (!llvm.ptr) -> ()
  llvm.return
}

// CHECK-NEXT: error: the program accessed invalid memory at 0x0
// CHECK: exit 1
llvm.func @in_library() {
  llvm.call @crash_on_own_thread() : () -> ()
  llvm.return
}

// CHECK-NEXT: error: the entry function's thread ended before it returned
// CHECK: exit 1
llvm.func @quits() {
  %null = llvm.mlir.zero : !llvm.ptr
  llvm.call @pthread_exit(%null) : (!llvm.ptr) -> ()
  llvm.return
}

// The code outlives the entry function.
// CHECK-NEXT: {{^10$}}
// CHECK-NEXT: exit 0
llvm.func @at_exit() {
  %count = llvm.mlir.addressof @count : !llvm.ptr
  %null = llvm.mlir.zero : !llvm.ptr
  %0 = llvm.call @__cxa_atexit(%count, %null, %null) : (!llvm.ptr, !llvm.ptr, !llvm.ptr) -> i32
  llvm.return
}
