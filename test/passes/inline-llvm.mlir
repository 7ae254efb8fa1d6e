// RUN: toy-opt %s --inline | FileCheck %s
// RUN: toy-opt %s --inline='max-copy-size=2 explain' 2>&1 | FileCheck %s --check-prefix=SMALL

// SMALL: this call is not inlined: its callee is larger than 'max-copy-size'
llvm.func @choose(%c: i1, %a: i32, %b: i32) -> i32 {
  llvm.cond_br %c, ^first, ^second
^first:
  llvm.return %a : i32
^second:
  llvm.return %b : i32
}

// CHECK-LABEL: @inlined
// CHECK-NOT: llvm.call
// CHECK: llvm.cond_br
// CHECK-NOT: llvm.call
// CHECK: llvm.return
llvm.func @inlined(%c: i1, %a: i32, %b: i32) -> i32 {
  %0 = llvm.call @choose(%c, %a, %b) : (i1, i32, i32) -> i32
  llvm.return %0 : i32
}

llvm.func @external(!llvm.ptr)

llvm.func weak @replaceable() {
  llvm.return
}

llvm.func @variadic(...) {
  llvm.return
}

llvm.func @copies(%p: !llvm.ptr {llvm.byval = i32}) {
  llvm.call @external(%p) : (!llvm.ptr) -> ()
  llvm.return
}

llvm.func @tail_calls(%p: !llvm.ptr) {
  llvm.call tail @external(%p) : (!llvm.ptr) -> ()
  llvm.return
}

llvm.func @allocates(%n: i64) {
  %p = llvm.alloca %n x i32 : (i64) -> !llvm.ptr
  llvm.call @external(%p) : (!llvm.ptr) -> ()
  llvm.return
}

// CHECK-LABEL: @left_alone
// CHECK-NEXT: llvm.call @replaceable
// CHECK-NEXT: llvm.call @variadic
// CHECK-NEXT: llvm.call @copies
// CHECK-NEXT: llvm.call @tail_calls
// CHECK-NEXT: llvm.call @allocates
llvm.func @left_alone(%p: !llvm.ptr, %n: i64) {
  llvm.call @replaceable() : () -> ()
  llvm.call @variadic() vararg(!llvm.func<void (...)>) : () -> ()
  llvm.call @copies(%p) : (!llvm.ptr) -> ()
  llvm.call @tail_calls(%p) : (!llvm.ptr) -> ()
  llvm.call @allocates(%n) : (i64) -> ()
  llvm.return
}
