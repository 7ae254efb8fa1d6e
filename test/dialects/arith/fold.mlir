// RUN: toy-opt %s --canonicalize | FileCheck %s

// CHECK-LABEL: @wide
// CHECK-NEXT: arith.constant 340282366920938463463374607431768211456 : i200
func.func @wide() -> i200 {
  %a = arith.constant 0x10000000000000000 : i200
  %0 = arith.muli %a, %a : i200
  return %0 : i200
}

// CHECK-LABEL: @rounds_in_its_own_type
// CHECK-NEXT: arith.constant 2.560000e+02 : bf16
func.func @rounds_in_its_own_type() -> bf16 {
  %x = arith.constant 256.0 : bf16
  %y = arith.constant 1.0 : bf16
  %0 = arith.addf %x, %y : bf16
  return %0 : bf16
}

// CHECK-LABEL: @elements
// CHECK-DAG: arith.constant dense<[-4, 3, -1]> : tensor<3xi8>
// CHECK-DAG: arith.constant dense<[-7, 2, -1]> : tensor<3xi8>
func.func @elements() -> (tensor<3xi8>, tensor<3xi8>) {
  %a = arith.constant dense<[-7, 7, -1]> : tensor<3xi8>
  %b = arith.constant dense<2> : tensor<3xi8>
  %0 = arith.floordivsi %a, %b : tensor<3xi8>
  %less = arith.cmpi slt, %a, %b : tensor<3xi8>
  %1 = arith.select %less, %a, %b : tensor<3xi1>, tensor<3xi8>
  return %0, %1 : tensor<3xi8>, tensor<3xi8>
}

// CHECK-LABEL: @undefined
// CHECK: arith.divsi
// CHECK-NEXT: arith.remui
// CHECK-NEXT: arith.shli
// CHECK-NEXT: arith.fptosi
func.func @undefined() -> (i8, vector<2xi8>, i8, i8) {
  %least = arith.constant -128 : i8
  %minus = arith.constant -1 : i8
  %eight = arith.constant 8 : i8
  %some_zero = arith.constant dense<[3, 0]> : vector<2xi8>
  %large = arith.constant 128.0 : f32
  %0 = arith.divsi %least, %minus : i8
  %1 = arith.remui %some_zero, %some_zero : vector<2xi8>
  %2 = arith.shli %minus, %eight : i8
  %3 = arith.fptosi %large : f32 to i8
  return %0, %1, %2, %3 : i8, vector<2xi8>, i8, i8
}

// CHECK-LABEL: @only_negative_zero_is_neutral
// CHECK: %[[SUM:.*]] = arith.addf
// CHECK-NEXT: return %[[SUM]], %arg0
func.func @only_negative_zero_is_neutral(%x: f32) -> (f32, f32) {
  %positive = arith.constant 0.0 : f32
  %negative = arith.constant -0.0 : f32
  %0 = arith.addf %x, %positive : f32
  %1 = arith.addf %negative, %x : f32
  return %0, %1 : f32, f32
}

// CHECK-LABEL: @dynamic_shape_has_no_constant
// CHECK-NEXT: arith.xori
// CHECK-NEXT: arith.cmpi
func.func @dynamic_shape_has_no_constant(%t: tensor<?xi8>) -> (tensor<?xi8>, tensor<?xi1>) {
  %0 = arith.xori %t, %t : tensor<?xi8>
  %1 = arith.cmpi eq, %t, %t : tensor<?xi8>
  return %0, %1 : tensor<?xi8>, tensor<?xi1>
}

// Targets differ in the bits of each of these results.
// CHECK-LABEL: @left_to_the_target
// CHECK: arith.divf
// CHECK-NEXT: arith.remf
// CHECK-NEXT: arith.mulf
// CHECK-NEXT: arith.maxnumf
// CHECK-NEXT: arith.minnumf
// CHECK-NEXT: arith.extf
func.func @left_to_the_target() -> (f32, f32, f32, f32, f32, f64) {
  %zero = arith.constant 0.0 : f32
  %negative_zero = arith.constant -0.0 : f32
  %one = arith.constant 1.0 : f32
  %signaling = arith.constant 0x7F800001 : f32
  %0 = arith.divf %zero, %zero : f32
  %1 = arith.remf %one, %zero : f32
  %2 = arith.mulf %signaling, %one : f32
  %3 = arith.maxnumf %zero, %negative_zero : f32
  %4 = arith.minnumf %one, %signaling : f32
  %5 = arith.extf %signaling : f32 to f64
  return %0, %1, %2, %3, %4, %5 : f32, f32, f32, f32, f32, f64
}
