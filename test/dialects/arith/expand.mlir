// RUN: toy-opt %s --arith-expand | FileCheck %s
// RUN: toy-opt %s --arith-expand=include-bf16 | FileCheck %s --check-prefix=BF16
// RUN: toy-opt %s --arith-expand=include-bf16 --inline --canonicalize \
// RUN:   | FileCheck %s --check-prefix=VALUE

// CHECK-LABEL: @extremes
// CHECK-NOT: {{arith.(max|min)}}
func.func @extremes(%x: f32, %y: f32) -> (f32, f32) {
  %0 = arith.maximumf %x, %y : f32
  %1 = arith.minimumf %y, %x : f32
  return %0, %1 : f32, f32
}

// CHECK-LABEL: @scaled
// CHECK-NEXT: arith.extf %arg1 : f8E8M0FNU to f32
// CHECK-NEXT: arith.extf %arg0 : f8E5M2 to f32
// CHECK-NEXT: arith.mulf
func.func @scaled(%x: f8E5M2, %scale: f8E8M0FNU) -> f32 {
  %0 = arith.scaling_extf %x, %scale : f8E5M2, f8E8M0FNU to f32
  return %0 : f32
}

// CHECK-LABEL: @through_bf16
// CHECK-NEXT: arith.truncf
// BF16-LABEL: @through_bf16
// BF16-NOT: {{arith.(ext|trunc)f}}
func.func @through_bf16(%x: f32) -> f32 {
  %0 = arith.truncf %x : f32 to bf16
  %1 = arith.extf %0 : bf16 to f32
  return %1 : f32
}

// VALUE-LABEL: @values
// VALUE-DAG: %[[PLUS:.*]] = arith.constant 0.000000e+00
// VALUE-DAG: %[[MINUS:.*]] = arith.constant -0.000000e+00
// VALUE-DAG: %[[EVEN:.*]] = arith.constant 2.600000e+02
// VALUE: return %[[PLUS]], %[[MINUS]], %[[EVEN]]
func.func @values() -> (f32, f32, f32) {
  %plus = arith.constant 0.0 : f32
  %minus = arith.constant -0.0 : f32
  %tie = arith.constant 259.0 : f32
  %0:2 = call @extremes(%plus, %minus) : (f32, f32) -> (f32, f32)
  %1 = call @through_bf16(%tie) : (f32) -> f32
  return %0#0, %0#1, %1 : f32, f32, f32
}
