// RUN: toy-opt %s --canonicalize | FileCheck %s

// CHECK-LABEL: func.func @the_sign_is_cut_off(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: i16) -> i8 {
// CHECK-NEXT:    %[[C8_I16:.+]] = arith.constant 8 : i16
// CHECK-NEXT:    %[[V0:.+]] = arith.shrui %[[ARG0]], %[[C8_I16]] : i16
// CHECK-NEXT:    %[[V1:.+]] = arith.trunci %[[V0]] : i16 to i8
// CHECK-NEXT:    return %[[V1]] : i8
// CHECK-NEXT:  }
func.func @the_sign_is_cut_off(%a: i16) -> i8 {
  %amount = arith.constant 8 : i16
  %shifted = arith.shrsi %a, %amount : i16
  %0 = arith.trunci %shifted : i16 to i8
  return %0 : i8
}

// CHECK-LABEL: func.func @the_sign_is_kept(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: i16) -> i8 {
// CHECK-NEXT:    %[[C9_I16:.+]] = arith.constant 9 : i16
// CHECK-NEXT:    %[[V0:.+]] = arith.shrsi %[[ARG0]], %[[C9_I16]] : i16
// CHECK-NEXT:    %[[V1:.+]] = arith.trunci %[[V0]] : i16 to i8
// CHECK-NEXT:    return %[[V1]] : i8
// CHECK-NEXT:  }
func.func @the_sign_is_kept(%a: i16) -> i8 {
  %amount = arith.constant 9 : i16
  %shifted = arith.shrsi %a, %amount : i16
  %0 = arith.trunci %shifted : i16 to i8
  return %0 : i8
}

// CHECK-LABEL: func.func @only_contraction_undoes_a_rounding(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: f64) -> (f64, f64) {
// CHECK-NEXT:    %[[V0:.+]] = arith.truncf %[[ARG0]] : f64 to f32
// CHECK-NEXT:    %[[V1:.+]] = arith.extf %[[V0]] : f32 to f64
// CHECK-NEXT:    return %[[ARG0]], %[[V1]] : f64, f64
// CHECK-NEXT:  }
func.func @only_contraction_undoes_a_rounding(%a: f64) -> (f64, f64) {
  %0 = arith.truncf %a fastmath<contract> : f64 to f32
  %1 = arith.extf %0 fastmath<contract> : f32 to f64
  %2 = arith.truncf %a : f64 to f32
  %3 = arith.extf %2 : f32 to f64
  return %1, %3 : f64, f64
}
