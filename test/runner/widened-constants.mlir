// A constant may be narrower than its type. Booleans and unsigned integers gain zeros.

// REQUIRES: jit
// RUN: toy-runner %s --entry-point-result=void | FileCheck %s

llvm.mlir.global private constant @format("%d %d %d %d\n\00")
llvm.mlir.global internal @signed(dense<[-2, 3]> : tensor<2xi8>) : !llvm.array<2 x i32>
llvm.func @printf(!llvm.ptr, ...) -> i32

// CHECK: 1 255 -1 -2
llvm.func @main() {
  %a = llvm.mlir.constant(true) : i32
  %b = llvm.mlir.constant(255 : ui8) : i32
  %c = llvm.mlir.constant(255 : i8) : i32
  %signed = llvm.mlir.addressof @signed : !llvm.ptr
  %d = llvm.load %signed : !llvm.ptr -> i32
  %format = llvm.mlir.addressof @format : !llvm.ptr
  %0 = llvm.call @printf(%format, %a, %b, %c, %d) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, i32, i32, i32, i32) -> i32
  llvm.return
}
