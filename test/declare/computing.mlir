// Patterns test constants and compute new ones, and an op folds by its lowering.
// RUN: toy-opt %s --load-dialect=%S/Inputs/Calc.td --canonicalize 2>&1 | FileCheck %s --implicit-check-not=warning

// CHECK-LABEL: @one_of_any_shape
// CHECK-NEXT: return %arg0, %arg1, %arg2
func.func @one_of_any_shape(%a: i8, %b: vector<2x3xf16>, %c: tensor<4xindex>) -> (i8, vector<2x3xf16>, tensor<4xindex>) {
  %x = arith.constant 1 : i8
  %y = arith.constant dense<1.0> : vector<2x3xf16>
  %z = arith.constant dense<1> : tensor<4xindex>
  %0 = calc.mul %a, %x : i8
  %1 = calc.mul %b, %y : vector<2x3xf16>
  %2 = calc.mul %c, %z : tensor<4xindex>
  return %0, %1, %2 : i8, vector<2x3xf16>, tensor<4xindex>
}

// CHECK-LABEL: @powers_of_two
// CHECK: arith.shli %arg0, %c3_i8
// CHECK: calc.mul %arg0, %c-128_i8
// CHECK: calc.mul %arg1
func.func @powers_of_two(%a: i8, %v: vector<2xi8>) -> (i8, i8, vector<2xi8>) {
  %eight = arith.constant 8 : i8
  %negative = arith.constant -128 : i8
  %mixed = arith.constant dense<[1, 2]> : vector<2xi8>
  %0 = calc.mul %a, %eight : i8
  %1 = calc.mul %a, %negative : i8
  %2 = calc.mul %v, %mixed : vector<2xi8>
  return %0, %1, %2 : i8, i8, vector<2xi8>
}

// A tensor of dynamic shape has no constants.
// CHECK-LABEL: @splats
// CHECK-DAG: arith.constant dense<0> : tensor<2xi32>
// CHECK-DAG: arith.constant 5.000000e-01 : f32
// CHECK: calc.sub %arg1, %arg1
// CHECK: arith.mulf %arg2
func.func @splats(%a: tensor<2xi32>, %b: tensor<?xi32>, %c: f32) -> (tensor<2xi32>, tensor<?xi32>, f32) {
  %two = arith.constant 2.0 : f32
  %0 = calc.sub %a, %a : tensor<2xi32>
  %1 = calc.sub %b, %b : tensor<?xi32>
  %2 = calc.div %c, %two : f32
  return %0, %1, %2 : tensor<2xi32>, tensor<?xi32>, f32
}

// What does not fold does not match.
// CHECK-LABEL: @evaluated
// CHECK: %[[BY_ZERO:.*]] = calc.div %c7_i32, %c0_i32
// CHECK: %[[GREATER:.*]] = calc.min %c7_i32, %c2_i32
// CHECK: return %c3_i32, %[[BY_ZERO]], %c2_i32, %[[GREATER]]
func.func @evaluated() -> (i32, i32, i32, i32) {
  %zero = arith.constant 0 : i32
  %two = arith.constant 2 : i32
  %seven = arith.constant 7 : i32
  %0 = calc.div %seven, %two : i32
  %1 = calc.div %seven, %zero : i32
  %2 = calc.min %two, %seven : i32
  %3 = calc.min %seven, %two : i32
  return %0, %1, %2, %3 : i32, i32, i32, i32
}

// A loop that is too long, an assertion that fails and a lowering that never ends stay as they are.
// CHECK-LABEL: @by_lowering
// CHECK: %[[LONG:.*]] = calc.pow
// CHECK: %[[FAILS:.*]] = calc.checked
// CHECK: %[[ENDLESS:.*]] = calc.swap
// CHECK: return %c243_i64, %[[LONG]], %c3_i64, %[[FAILS]], %[[ENDLESS]]
func.func @by_lowering() -> (i64, i64, i64, i64, i64) {
  %three = arith.constant 3 : i64
  %five = arith.constant 5 : i64
  %huge = arith.constant 1000000000000 : i64
  %0 = calc.pow %three, %five : i64
  %1 = calc.pow %three, %huge : i64
  %2 = calc.checked %three, %five : i64
  %3 = calc.checked %five, %three : i64
  %4 = calc.swap %three, %five : i64
  return %0, %1, %2, %3, %4 : i64, i64, i64, i64, i64
}
