// C calls MLIR, which calls C, with memrefs and several results going both ways.
// REQUIRES: llc, gcc
// RUN: toy-opt %s --convert-to-llvm | toy-translate --mlir-to-llvmir \
// RUN:   | llc -relocation-model=pic -filetype=obj -o %t.o
// RUN: gcc %S/Inputs/c-interface.c %t.o -o %t
// RUN: %t | FileCheck %s

// CHECK: tail of 3: 2 from 20, 8
// CHECK-NEXT: rank 1: 3 from 10

!row = memref<?xf32, strided<[1], offset: ?>>

func.func private @tail(!row) -> !row attributes {llvm.emit_c_interface}

func.func @shorten(%row: !row, %n: i32) -> (!row, i32) attributes {llvm.emit_c_interface} {
  %rest = call @tail(%row) : (!row) -> !row
  %twice = arith.addi %n, %n : i32
  return %rest, %twice : !row, i32
}

func.func private @same(%any: memref<*xf32>) -> memref<*xf32> {
  return %any : memref<*xf32>
}

func.func @relay(%any: memref<*xf32>) -> memref<*xf32> attributes {llvm.emit_c_interface} {
  %0 = call @same(%any) : (memref<*xf32>) -> memref<*xf32>
  return %0 : memref<*xf32>
}
