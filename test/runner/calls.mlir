// Calls between the JIT and C, in both directions.

// REQUIRES: jit, cc, system-linux
// RUN: cc -shared -fPIC -pthread %S/Inputs/callers.c -o %t.so
// RUN: toy-runner %s --entry-point-result=void --shared-libs=%t.so | FileCheck %s --match-full-lines
// RUN: toy-runner %s --entry-point-result=void --shared-libs=%t.so -O2 | FileCheck %s --match-full-lines

!record = !llvm.struct<(i64, f64, array<9 x i8>)>
llvm.func @printF64(f64)
llvm.func @printI64(i64)
llvm.func @printNewline()
llvm.func @add_up(i32, ...) -> f64
llvm.func @late(i64, i64, i64, i64, i64, i128, i64)
llvm.func @whole_registers(i8 {llvm.signext}, i8 {llvm.zeroext}, i1)
llvm.func @show_whole_result(!llvm.ptr)
llvm.func @show_record(i32, !llvm.ptr {llvm.byval = !record}, i32)
llvm.func @relay_record(!llvm.ptr)
llvm.mlir.global available_externally @shared(1) : i64

llvm.func @show(%value: i64) {
  llvm.call @printI64(%value) : (i64) -> ()
  llvm.call @printNewline() : () -> ()
  llvm.return
}

llvm.func @minus_two() -> (i16 {llvm.signext}) attributes {alignment = 1024} {
  %0 = llvm.mlir.constant(-2 : i16) : i16
  llvm.return %0 : i16
}

llvm.func @variadic(%callee: !llvm.ptr) {
  %count = llvm.mlir.constant(10 : i32) : i32
  %x = llvm.mlir.constant(1.5) : f64
  %sum = llvm.call %callee(%count, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x) vararg(!llvm.func<f64 (i32, ...)>)
    : !llvm.ptr, (i32, f64, f64, f64, f64, f64, f64, f64, f64, f64, f64) -> f64
  llvm.call @printF64(%sum) : (f64) -> ()
  llvm.call @printNewline() : () -> ()
  llvm.return
}

llvm.func @main() {
  // CHECK: 15
  %add_up = llvm.mlir.addressof @add_up : !llvm.ptr
  llvm.call @variadic(%add_up) : (!llvm.ptr) -> ()

  // CHECK-NEXT: 1 2 9
  %nine = llvm.mlir.constant(9) : i64
  %wide = llvm.mlir.constant(0x10000000000000002 : i128) : i128
  llvm.call @late(%nine, %nine, %nine, %nine, %nine, %wide, %nine) : (i64, i64, i64, i64, i64, i128, i64) -> ()

  // The attributes of the declaration and of the call both count.
  // CHECK-NEXT: -3 253 -1
  %byte = llvm.mlir.constant(-3 : i8) : i8
  %true = llvm.mlir.constant(true) : i1
  llvm.call @whole_registers(%byte, %byte, %true) : (i8, i8, i1 {llvm.signext}) -> ()

  // CHECK-NEXT: -2
  %minus_two = llvm.mlir.addressof @minus_two : !llvm.ptr
  llvm.call @show_whole_result(%minus_two) : (!llvm.ptr) -> ()

  // CHECK-NEXT: 0
  %address = llvm.ptrtoint %minus_two : !llvm.ptr to i64
  %alignment = llvm.mlir.constant(1024) : i64
  %excess = llvm.urem %address, %alignment : i64
  llvm.call @show(%excess) : (i64) -> ()

  // CHECK-NEXT: 40
  %shared = llvm.mlir.addressof @shared : !llvm.ptr
  %value = llvm.load %shared : !llvm.ptr -> i64
  llvm.call @show(%value) : (i64) -> ()
  llvm.return
}

// Clang passes a structure with `byval` only on x86-64.
// RUN: test $(uname -m) != x86_64 || toy-runner %s --entry-point-result=void --shared-libs=%t.so -e records \
// RUN:   | FileCheck %s --check-prefix=RECORD

llvm.func @clear(%copy: !llvm.ptr {llvm.byval = !record}) {
  %zero = llvm.mlir.zero : !record
  llvm.store %zero, %copy : !record, !llvm.ptr
  llvm.return
}

// RECORD: 3 7 2.5 eighteen 3
// RECORD-NEXT: 1 7 2.5 eighteen 2
llvm.func @echo(%out: !llvm.ptr {llvm.sret = !record}, %in: !llvm.ptr {llvm.byval = !record}) {
  %three = llvm.mlir.constant(3 : i32) : i32
  llvm.call @clear(%in) : (!llvm.ptr) -> ()
  llvm.call @show_record(%three, %in, %three) : (i32, !llvm.ptr, i32) -> ()
  %record = llvm.load %in : !llvm.ptr -> !record
  llvm.store %record, %out : !record, !llvm.ptr
  llvm.return
}

llvm.func @records() {
  %echo = llvm.mlir.addressof @echo : !llvm.ptr
  llvm.call @relay_record(%echo) : (!llvm.ptr) -> ()
  llvm.return
}
