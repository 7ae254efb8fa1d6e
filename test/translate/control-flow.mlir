// REQUIRES: lli
// RUN: toy-translate --mlir-to-llvmir %s | lli | FileCheck %s

llvm.mlir.global private constant @format("%d %d %d\n\00")
llvm.func @printf(!llvm.ptr, ...) -> i32

// Every edge leads to one block, each with a value of its own.
llvm.func @pick(%key: i32) -> i32 {
  %ten = llvm.mlir.constant(10 : i32) : i32
  %twenty = llvm.add %ten, %ten : i32
  llvm.switch %key : i32, ^done(%key : i32) [1: ^done(%ten : i32), 2: ^done(%twenty : i32)]
^unreached(%lost: i32):
  llvm.br ^done(%lost : i32)
^done(%chosen: i32):
  llvm.return %chosen : i32
}

// CHECK: 0 1 2
// CHECK-NEXT: 10 2 1
// CHECK-NEXT: 20 1 2
// CHECK-NEXT: 3 2 1
llvm.func @main() -> i32 {
  %zero = llvm.mlir.zero : i32
  %one = llvm.mlir.constant(1 : i32) : i32
  %two = llvm.mlir.constant(2 : i32) : i32
  llvm.br ^loop(%zero, %one, %two : i32, i32, i32)
^loop(%i: i32, %a: i32, %b: i32):
  %picked = llvm.call @pick(%i) : (i32) -> i32
  %format = llvm.mlir.addressof @format : !llvm.ptr
  %count = llvm.call @printf(%format, %picked, %a, %b) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, i32, i32, i32) -> i32
  %next = llvm.add %i, %one : i32
  %again = llvm.icmp "sle" %i, %two : i32
  llvm.cond_br %again, ^loop(%next, %b, %a : i32, i32, i32), ^end
^end:
  llvm.return %zero : i32
}
