// Arithmetic wraps without undefined behaviour, and constants keep every bit.
// REQUIRES: gcc, g++
// RUN: toy-opt %s --lower-to-emitc | toy-translate --mlir-to-cpp > %t
// RUN: bash %S/Inputs/strict.sh %t | FileCheck %s --match-full-lines

func.func private @show(i64)
func.func private @addi_i64(%a: i64, %b: i64) {
  %0 = arith.addi %a, %b : i64
  call @show(%0) : (i64) -> ()
  return
}
func.func private @subi_i32(%a: i32, %b: i32) {
  %0 = arith.subi %a, %b : i32
  %1 = arith.extsi %0 : i32 to i64
  call @show(%1) : (i64) -> ()
  return
}
func.func private @muli_i16(%a: i16, %b: i16) {
  %0 = arith.muli %a, %b : i16
  %1 = arith.extsi %0 : i16 to i64
  call @show(%1) : (i64) -> ()
  return
}
func.func private @addi_i1(%a: i1, %b: i1) {
  %0 = arith.addi %a, %b : i1
  %1 = arith.extsi %0 : i1 to i64
  call @show(%1) : (i64) -> ()
  return
}
func.func private @divsi_index(%a: index, %b: index) {
  %0 = arith.divsi %a, %b : index
  %1 = arith.index_cast %0 : index to i64
  call @show(%1) : (i64) -> ()
  return
}
func.func private @divui_i8(%a: i8, %b: i8) {
  %0 = arith.divui %a, %b : i8
  %1 = arith.extsi %0 : i8 to i64
  call @show(%1) : (i64) -> ()
  return
}
func.func private @remsi_i32(%a: i32, %b: i32) {
  %0 = arith.remsi %a, %b : i32
  %1 = arith.extsi %0 : i32 to i64
  call @show(%1) : (i64) -> ()
  return
}
func.func private @floordivsi_i32(%a: i32, %b: i32) {
  %0 = arith.floordivsi %a, %b : i32
  %1 = arith.extsi %0 : i32 to i64
  call @show(%1) : (i64) -> ()
  return
}
func.func private @shli_i32(%a: i32, %b: i32) {
  %0 = arith.shli %a, %b : i32
  %1 = arith.extsi %0 : i32 to i64
  call @show(%1) : (i64) -> ()
  return
}
func.func private @shrsi_i8(%a: i8, %b: i8) {
  %0 = arith.shrsi %a, %b : i8
  %1 = arith.extsi %0 : i8 to i64
  call @show(%1) : (i64) -> ()
  return
}
func.func private @shrui_i8(%a: i8, %b: i8) {
  %0 = arith.shrui %a, %b : i8
  %1 = arith.extsi %0 : i8 to i64
  call @show(%1) : (i64) -> ()
  return
}
func.func private @minui_i32(%a: i32, %b: i32) {
  %0 = arith.minui %a, %b : i32
  %1 = arith.extsi %0 : i32 to i64
  call @show(%1) : (i64) -> ()
  return
}
func.func private @cmpi_slt_i1(%a: i1, %b: i1) {
  %0 = arith.cmpi slt, %a, %b : i1
  %1 = arith.extsi %0 : i1 to i64
  call @show(%1) : (i64) -> ()
  return
}
func.func private @cmpi_ult_index(%a: index, %b: index) {
  %0 = arith.cmpi ult, %a, %b : index
  %1 = arith.extsi %0 : i1 to i64
  call @show(%1) : (i64) -> ()
  return
}
func.func private @bits(%x: f64) {
  %0 = arith.bitcast %x : f64 to i64
  call @show(%0) : (i64) -> ()
  return
}
func.func private @floats(%x: f64, %y: f64) {
  %root = math.rsqrt %x : f64
  call @bits(%root) : (f64) -> ()
  %unordered = arith.cmpf ult, %x, %y : f64
  %is_nan = math.isnan %y : f64
  %both = arith.andi %unordered, %is_nan : i1
  %0 = arith.extui %both : i1 to i64
  call @show(%0) : (i64) -> ()
  return
}

func.func @main() {
  // CHECK: -9223372036854775808
  %addi_i64.a = arith.constant 9223372036854775807 : i64
  %addi_i64.b = arith.constant 1 : i64
  call @addi_i64(%addi_i64.a, %addi_i64.b) : (i64, i64) -> ()
  // CHECK-NEXT: 2147483647
  %subi_i32.a = arith.constant -2147483648 : i32
  %subi_i32.b = arith.constant 1 : i32
  call @subi_i32(%subi_i32.a, %subi_i32.b) : (i32, i32) -> ()
  // CHECK-NEXT: 1
  %muli_i16.a = arith.constant -1 : i16
  %muli_i16.b = arith.constant -1 : i16
  call @muli_i16(%muli_i16.a, %muli_i16.b) : (i16, i16) -> ()
  // CHECK-NEXT: 0
  %addi_i1.a = arith.constant 1 : i1
  %addi_i1.b = arith.constant 1 : i1
  call @addi_i1(%addi_i1.a, %addi_i1.b) : (i1, i1) -> ()
  // CHECK-NEXT: -3
  %divsi_index.a = arith.constant -7 : index
  %divsi_index.b = arith.constant 2 : index
  call @divsi_index(%divsi_index.a, %divsi_index.b) : (index, index) -> ()
  // CHECK-NEXT: 84
  %divui_i8.a = arith.constant -2 : i8
  %divui_i8.b = arith.constant 3 : i8
  call @divui_i8(%divui_i8.a, %divui_i8.b) : (i8, i8) -> ()
  // CHECK-NEXT: -1
  %remsi_i32.a = arith.constant -7 : i32
  %remsi_i32.b = arith.constant 3 : i32
  call @remsi_i32(%remsi_i32.a, %remsi_i32.b) : (i32, i32) -> ()
  // CHECK-NEXT: -4
  %floordivsi_i32.a = arith.constant -7 : i32
  %floordivsi_i32.b = arith.constant 2 : i32
  call @floordivsi_i32(%floordivsi_i32.a, %floordivsi_i32.b) : (i32, i32) -> ()
  // CHECK-NEXT: -2147483648
  %shli_i32.a = arith.constant -1 : i32
  %shli_i32.b = arith.constant 31 : i32
  call @shli_i32(%shli_i32.a, %shli_i32.b) : (i32, i32) -> ()
  // CHECK-NEXT: -1
  %shrsi_i8.a = arith.constant -128 : i8
  %shrsi_i8.b = arith.constant 7 : i8
  call @shrsi_i8(%shrsi_i8.a, %shrsi_i8.b) : (i8, i8) -> ()
  // CHECK-NEXT: 1
  %shrui_i8.a = arith.constant -128 : i8
  %shrui_i8.b = arith.constant 7 : i8
  call @shrui_i8(%shrui_i8.a, %shrui_i8.b) : (i8, i8) -> ()
  // CHECK-NEXT: 5
  %minui_i32.a = arith.constant -1 : i32
  %minui_i32.b = arith.constant 5 : i32
  call @minui_i32(%minui_i32.a, %minui_i32.b) : (i32, i32) -> ()
  // CHECK-NEXT: -1
  %cmpi_slt_i1.a = arith.constant 1 : i1
  %cmpi_slt_i1.b = arith.constant 0 : i1
  call @cmpi_slt_i1(%cmpi_slt_i1.a, %cmpi_slt_i1.b) : (i1, i1) -> ()
  // CHECK-NEXT: 0
  %cmpi_ult_index.a = arith.constant -1 : index
  %cmpi_ult_index.b = arith.constant 0 : index
  call @cmpi_ult_index(%cmpi_ult_index.a, %cmpi_ult_index.b) : (index, index) -> ()
  // CHECK-NEXT: 1
  %x0 = arith.constant 0x0000000000000001 : f64
  call @bits(%x0) : (f64) -> ()
  // CHECK-NEXT: 4599676419421066581
  %x1 = arith.constant 0x3FD5555555555555 : f64
  call @bits(%x1) : (f64) -> ()
  // CHECK-NEXT: -9223372036854775808
  %x2 = arith.constant 0x8000000000000000 : f64
  call @bits(%x2) : (f64) -> ()
  // CHECK-NEXT: -2251799813685248
  %x3 = arith.constant 0xFFF8000000000000 : f64
  call @bits(%x3) : (f64) -> ()
  // CHECK-NEXT: 9221120237041090851
  %x4 = arith.constant 0x7FF8000000000123 : f64
  call @bits(%x4) : (f64) -> ()
  // CHECK-NEXT: 4602678819172646912
  // CHECK-NEXT: 1
  %four = arith.constant 4.0 : f64
  call @floats(%four, %x4) : (f64, f64) -> ()
  return
}
