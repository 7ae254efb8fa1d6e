// REQUIRES: jit
// RUN: toy-runner %s --entry-point-result=void | FileCheck %s --match-full-lines
// RUN: toy-runner %s --entry-point-result=void -O2 | FileCheck %s --match-full-lines

func.func private @printI64(i64)
func.func private @printF16(f16)
func.func private @printBF16(bf16)
func.func private @printF64(f64)
func.func private @printNewline()

func.func @int(%value: i64) {
  call @printI64(%value) : (i64) -> ()
  call @printNewline() : () -> ()
  return
}

func.func @float(%value: f64) {
  call @printF64(%value) : (f64) -> ()
  call @printNewline() : () -> ()
  return
}

func.func @odd_width(%a: i5, %b: i5) {
  // CHECK: -7
  %product = llvm.mul %a, %b : i5
  %0 = llvm.sext %product : i5 to i64
  call @int(%0) : (i64) -> ()
  // CHECK-NEXT: 28
  %quotient = llvm.sdiv %a, %b : i5
  %1 = llvm.zext %quotient : i5 to i64
  call @int(%1) : (i64) -> ()
  // CHECK-NEXT: 1
  %is_less = llvm.icmp "slt" %a, %b : i5
  %2 = llvm.zext %is_less : i1 to i64
  call @int(%2) : (i64) -> ()
  // CHECK-NEXT: 3
  %zeros = "llvm.intr.ctlz"(%b) <{is_zero_poison = false}> : (i5) -> i5
  %3 = llvm.zext %zeros : i5 to i64
  call @int(%3) : (i64) -> ()
  // CHECK-NEXT: -1
  %pair = "llvm.intr.smul.with.overflow"(%a, %b) : (i5, i5) -> !llvm.struct<(i5, i1)>
  %overflowed = llvm.extractvalue %pair[1] : !llvm.struct<(i5, i1)>
  %4 = llvm.sext %overflowed : i1 to i64
  call @int(%4) : (i64) -> ()
  return
}

func.func @wide(%a: i128, %b: i128) {
  // CHECK-NEXT: -1e+24
  %square = llvm.mul %a, %a : i128
  %product = llvm.mul %a, %b : i128
  %0 = llvm.sitofp %product : i128 to f64
  call @float(%0) : (f64) -> ()
  // CHECK-NEXT: -1000000000000
  %quotient = llvm.sdiv %square, %b : i128
  %1 = llvm.trunc %quotient : i128 to i64
  call @int(%1) : (i64) -> ()
  // CHECK-NEXT: 1000000000000
  %least = llvm.intr.umin(%a, %b) : (i128, i128) -> i128
  %2 = llvm.trunc %least : i128 to i64
  call @int(%2) : (i64) -> ()
  return
}

func.func @halves(%a: f16, %b: bf16) {
  // CHECK-NEXT: 0.00999451
  %0 = llvm.fmul %a, %a : f16
  call @printF16(%0) : (f16) -> ()
  call @printNewline() : () -> ()
  // CHECK-NEXT: 1.41406
  %1 = llvm.intr.sqrt(%b) : (bf16) -> bf16
  call @printBF16(%1) : (bf16) -> ()
  call @printNewline() : () -> ()
  return
}

func.func @floats(%a: f64, %b: f64, %nan: f64) {
  // CHECK-NEXT: -1.5
  %0 = llvm.frem %a, %b : f64
  call @float(%0) : (f64) -> ()
  // CHECK-NEXT: 56.25
  %1 = llvm.intr.pow(%a, %b) : (f64, f64) -> f64
  call @float(%1) : (f64) -> ()
  // CHECK-NEXT: 2
  %2 = llvm.intr.maxnum(%nan, %b) : (f64, f64) -> f64
  call @float(%2) : (f64) -> ()
  // What does not fit an integer saturates, and never traps.
  // CHECK-NEXT: 0
  %3 = llvm.fptoui %a : f64 to i64
  call @int(%3) : (i64) -> ()
  // CHECK-NEXT: 0
  %4 = llvm.fptosi %nan : f64 to i64
  call @int(%4) : (i64) -> ()
  // CHECK-NEXT: 1
  %is_quiet_nan = "llvm.intr.is.fpclass"(%nan) <{bit = 2 : i32}> : (f64) -> i1
  %5 = llvm.zext %is_quiet_nan : i1 to i64
  call @int(%5) : (i64) -> ()
  return
}

func.func @main() {
  %minus_thirteen = arith.constant -13 : i5
  %three = arith.constant 3 : i5
  call @odd_width(%minus_thirteen, %three) : (i5, i5) -> ()
  %trillion = arith.constant 1000000000000 : i128
  %minus_trillion = arith.constant -1000000000000 : i128
  call @wide(%trillion, %minus_trillion) : (i128, i128) -> ()
  %tenth = arith.constant 0.1 : f16
  %short_two = arith.constant 2.0 : bf16
  call @halves(%tenth, %short_two) : (f16, bf16) -> ()
  %a = arith.constant -7.5 : f64
  %two = arith.constant 2.0 : f64
  %nan = arith.constant 0x7FF8000000000000 : f64
  call @floats(%a, %two, %nan) : (f64, f64, f64) -> ()
  return
}
