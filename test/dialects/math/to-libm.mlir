// RUN: toy-opt %s --split-input-file --convert-math-to-libm | FileCheck %s
// RUN: %if jit %{ sed '/^.. -----/,$d' %s | toy-opt --convert-math-to-llvm --convert-math-to-libm --convert-to-llvm \
// RUN:   --reconcile-unrealized-casts | toy-runner | FileCheck %s --check-prefix=VALUE %}

// CHECK-DAG: func.func private @cbrtf(f32) -> f32 attributes {llvm.readnone}
// CHECK-DAG: func.func private @pow(f64, f64) -> f64
// CHECK-LABEL: @scalars
// CHECK: call @pow(%arg0, %arg0)
// CHECK: arith.extf %arg1 : f16 to f32
// CHECK-NEXT: call @cbrtf
// CHECK-NEXT: arith.truncf
// CHECK-NEXT: call @sqrt(
// CHECK: arith.divf
func.func @scalars(%x: f64, %h: f16) -> (f16, f64) {
  %0 = math.powf %x, %x : f64
  %1 = math.cbrt %h : f16
  %2 = math.rsqrt %0 : f64
  return %1, %2 : f16, f64
}

// CHECK-LABEL: @vectors
// CHECK-COUNT-4: call @erff
// CHECK-NOT: math.
func.func @vectors(%v: vector<2x2xf32>) -> vector<2x2xf32> {
  %0 = math.erf %v : vector<2x2xf32>
  return %0 : vector<2x2xf32>
}

// CHECK-LABEL: @main
// VALUE: 3.000000e+00
func.func @main() -> f32 {
  %x = arith.constant 27.0 : f32
  %0 = math.cbrt %x : f32
  return %0 : f32
}

// -----

// CHECK-LABEL: @left_alone
// CHECK-NEXT: math.erf
// CHECK-NEXT: math.fma
// CHECK-NEXT: math.absi
// CHECK-NEXT: math.tanh
func.func @left_alone(%q: f128, %h: f16, %n: i32, %x: f64) {
  %0 = math.erf %q : f128
  %1 = math.fma %h, %h, %h : f16
  %2 = math.absi %n : i32
  %3 = math.tanh %x : f64
  return
}
func.func @tanh(%x: f64) -> f64 {
  return %x : f64
}

// -----

// CHECK-LABEL: @declared_in_llvm
// CHECK-NEXT: llvm.call @erf(%arg0)
llvm.func @erf(f64) -> f64
func.func @declared_in_llvm(%x: f64) -> f64 {
  %0 = math.erf %x : f64
  return %0 : f64
}
