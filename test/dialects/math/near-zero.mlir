// expm1 and log1p stay accurate near zero, as calls of the C library and as formulas.
// REQUIRES: jit
// RUN: toy-opt %s --convert-math-to-llvm | toy-runner --entry-point-result=void | FileCheck %s
// RUN: toy-opt %s --pass-pipeline='func.func(convert-math-to-llvm)' -o %t
// RUN: not grep 'math\.' %t
// RUN: toy-runner %t --entry-point-result=void | FileCheck %s

func.func private @printF64(f64)
func.func private @printComma()
func.func private @printNewline()

func.func @both(%x: f64) {
  %0 = math.expm1 %x : f64
  %1 = math.log1p %x : f64
  call @printF64(%0) : (f64) -> ()
  call @printComma() : () -> ()
  call @printF64(%1) : (f64) -> ()
  call @printNewline() : () -> ()
  return
}

func.func @main() {
  // CHECK: 1e-20, 1e-20
  %tiny = arith.constant 1.0e-20 : f64
  call @both(%tiny) : (f64) -> ()
  // CHECK-NEXT: 3e-15, 3e-15
  %small = arith.constant 3.0e-15 : f64
  call @both(%small) : (f64) -> ()
  // CHECK-NEXT: -0, -0
  %zero = arith.constant -0.0 : f64
  call @both(%zero) : (f64) -> ()
  // CHECK-NEXT: -0.632121, -inf
  %edge = arith.constant -1.0 : f64
  call @both(%edge) : (f64) -> ()
  // CHECK-NEXT: inf, inf
  %infinity = arith.constant 0x7FF0000000000000 : f64
  call @both(%infinity) : (f64) -> ()
  return
}
