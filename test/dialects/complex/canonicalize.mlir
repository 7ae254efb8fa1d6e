// RUN: toy-opt %s --canonicalize | FileCheck %s

!z = complex<f32>

// CHECK-LABEL: @parts
// CHECK-NEXT: return %arg0, %arg1, %arg2
func.func @parts(%x: f32, %y: f32, %z: !z) -> (f32, f32, !z) {
  %0 = complex.create %x, %y : !z
  %1 = complex.re %0 : !z
  %2 = complex.im %0 : !z
  %3 = complex.re %z : !z
  %4 = complex.im %z : !z
  %5 = complex.create %3, %4 : !z
  return %1, %2, %5 : f32, f32, !z
}

// CHECK-LABEL: @constant
// CHECK-DAG: %[[RE:.*]] = arith.constant 1.0
// CHECK-DAG: %[[IM:.*]] = arith.constant 2.0
// CHECK: return %[[RE]], %[[IM]]
func.func @constant() -> (f32, f32) {
  %0 = complex.constant [1.0 : f32, 2.0 : f32] : !z
  %1 = complex.re %0 : !z
  %2 = complex.im %0 : !z
  return %1, %2 : f32, f32
}

// CHECK-LABEL: @unchanged
// CHECK-NEXT: return %arg0
func.func @unchanged(%z: !z) -> !z {
  %0 = complex.neg %z : !z
  %1 = complex.neg %0 : !z
  %2 = complex.conj %1 : !z
  %3 = complex.conj %2 : !z
  %4 = complex.bitcast %3 : !z to !z
  return %4 : !z
}

// CHECK-LABEL: @parts_of_negation
// CHECK-NEXT: arith.negf %arg0
// CHECK-NEXT: arith.negf %arg1
// CHECK-NEXT: return
func.func @parts_of_negation(%x: f32, %y: f32) -> (f32, f32) {
  %0 = complex.create %x, %y : !z
  %1 = complex.neg %0 : !z
  %2 = complex.re %1 : !z
  %3 = complex.im %1 : !z
  return %2, %3 : f32, f32
}

// Each step rounds, so these do not cancel.
// CHECK-LABEL: @inexact
// CHECK-NEXT: complex.sub
// CHECK-NEXT: complex.add
// CHECK-NEXT: complex.exp
// CHECK-NEXT: complex.log
func.func @inexact(%z: !z, %w: !z) -> !z {
  %0 = complex.sub %z, %w : !z
  %1 = complex.add %0, %w : !z
  %2 = complex.exp %1 : !z
  %3 = complex.log %2 : !z
  return %3 : !z
}
