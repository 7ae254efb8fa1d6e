// RUN: fixed-opt %s --lower-fixed | FileCheck %s --implicit-check-not=fixed.
// RUN: fixed-opt %s --lower-fixed --canonicalize | FileCheck %s --check-prefix=VALUE

// CHECK: arith.fptosi
// CHECK: arith.addi
// CHECK: arith.sitofp
// 1.3 is cut off to five quarters, and two more make seven.
// VALUE: arith.constant 1.750000e+00 : f64
func.func @quarters() -> f64 {
  %float = arith.constant 1.3 : f64
  %cut = fixed.from_float %float : !fixed.number<2>
  %half = fixed.constant 2 : !fixed.number<2>
  %sum = fixed.add %cut, %half : !fixed.number<2>
  %result = fixed.to_float %sum : !fixed.number<2>
  return %result : f64
}
