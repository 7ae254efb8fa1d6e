// RUN: toy-opt %s --convert-math-to-llvm | FileCheck %s
// RUN: toy-opt %s --convert-math-to-llvm=approximate-log1p=true | FileCheck %s --check-prefix=ROUGH
// RUN: toy-opt %s --convert-to-llvm | FileCheck %s --check-prefix=WHOLE --implicit-check-not=math.

// WHOLE-DAG: llvm.func @erff(f32) -> f32
// WHOLE-DAG: llvm.func @log1p(f64) -> f64

// CHECK-LABEL: @intrinsics
// CHECK-NEXT: llvm.intr.pow(%arg0, %arg0)
// CHECK-NEXT: "llvm.intr.ctlz"(%arg1) <{is_zero_poison = false}>
// CHECK-NEXT: llvm.call @log1p(%arg0)
// ROUGH: llvm.mlir.constant(1.000000e+00 : f64)
// ROUGH-NEXT: llvm.fadd
// ROUGH-NEXT: llvm.intr.log
// WHOLE: llvm.call @log1p(%arg0)
func.func @intrinsics(%x: f64, %a: i32) {
  %0 = math.powf %x, %x : f64
  %1 = math.ctlz %a : i32
  %2 = math.log1p %x : f64
  return
}

// CHECK-LABEL: @library
// CHECK-NEXT: math.erf
// CHECK-NEXT: math.ipowi
// WHOLE-LABEL: @library
// WHOLE: llvm.fpext
// WHOLE-COUNT-2: llvm.call @erff
func.func @library(%v: vector<2xf16>, %a: i8) {
  %0 = math.erf %v : vector<2xf16>
  %1 = math.ipowi %a, %a : i8
  return
}
