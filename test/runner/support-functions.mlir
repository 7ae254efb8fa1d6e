// What the machine has no instruction for is computed by a function of the runtime.

// REQUIRES: jit
// RUN: toy-runner %s --entry-point-result=void | FileCheck %s --match-full-lines
// RUN: toy-runner %s --entry-point-result=void -O2 | FileCheck %s --match-full-lines

func.func @show(%x: i128) {
  %c64 = arith.constant 64 : i128
  %shifted = arith.shrsi %x, %c64 : i128
  %high = arith.trunci %shifted : i128 to i64
  %low = arith.trunci %x : i128 to i64
  %both = vector.from_elements %high, %low : vector<2xi64>
  vector.print %both : vector<2xi64>
  return
}

func.func @wide(%big: i128, %three: i128, %float: f64) {
  // CHECK: ( 68719476736, 2 )
  %0 = arith.divui %big, %three : i128
  call @show(%0) : (i128) -> ()
  // CHECK-NEXT: ( 0, 1 )
  %1 = arith.remui %big, %three : i128
  call @show(%1) : (i128) -> ()
  // CHECK-NEXT: ( -1, -1 )
  %negative = arith.subi %three, %big : i128
  %2 = arith.remsi %negative, %three : i128
  call @show(%2) : (i128) -> ()
  // CHECK-NEXT: ( 4, 0 )
  %3 = arith.fptoui %float : f64 to i128
  call @show(%3) : (i128) -> ()
  // CHECK-NEXT: ( -4, 0 )
  %minus = arith.negf %float : f64
  %4 = arith.fptosi %minus : f64 to i128
  call @show(%4) : (i128) -> ()
  return
}

func.func @powers(%single: f32, %double: f64, %exponent: i32) {
  // CHECK-NEXT: -0.125
  %0 = math.fpowi %single, %exponent : f32, i32
  vector.print %0 : f32
  // CHECK-NEXT: 8
  %1 = math.fpowi %double, %exponent : f64, i32
  vector.print %1 : f64
  // CHECK-NEXT: 0.479426
  // CHECK-NEXT: 0.877583
  %sine, %cosine = math.sincos %double : f64
  vector.print %sine : f64
  vector.print %cosine : f64
  return
}

func.func @main() {
  // 3 * 2^100 + 7, and 2^66.
  %big = arith.constant 3802951800684688204490109616135 : i128
  %float = arith.constant 73786976294838206464.0 : f64
  %three = arith.constant 3 : i128
  call @wide(%big, %three, %float) : (i128, i128, f64) -> ()
  %single = arith.constant -2.0 : f32
  %double = arith.constant 0.5 : f64
  %exponent = arith.constant -3 : i32
  call @powers(%single, %double, %exponent) : (f32, f64, i32) -> ()
  return
}
