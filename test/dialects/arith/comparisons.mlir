// RUN: toy-opt %s --canonicalize | FileCheck %s

// CHECK-LABEL: func.func @negated(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: i8, %[[ARG1:[^ ,]+]]: i8) -> (i1, i1, i1, i1, i1, i1, i1, i1) {
// CHECK-NEXT:    %[[V0:.+]] = arith.cmpi sge, %[[ARG0]], %[[ARG1]] : i8
// CHECK-NEXT:    %[[V1:.+]] = arith.cmpi sgt, %[[ARG0]], %[[ARG1]] : i8
// CHECK-NEXT:    %[[V2:.+]] = arith.cmpi sle, %[[ARG0]], %[[ARG1]] : i8
// CHECK-NEXT:    %[[V3:.+]] = arith.cmpi slt, %[[ARG0]], %[[ARG1]] : i8
// CHECK-NEXT:    %[[V4:.+]] = arith.cmpi uge, %[[ARG0]], %[[ARG1]] : i8
// CHECK-NEXT:    %[[V5:.+]] = arith.cmpi ugt, %[[ARG0]], %[[ARG1]] : i8
// CHECK-NEXT:    %[[V6:.+]] = arith.cmpi ule, %[[ARG0]], %[[ARG1]] : i8
// CHECK-NEXT:    %[[V7:.+]] = arith.cmpi ult, %[[ARG0]], %[[ARG1]] : i8
// CHECK-NEXT:    return %[[V0]], %[[V1]], %[[V2]], %[[V3]], %[[V4]], %[[V5]], %[[V6]], %[[V7]] : i1, i1, i1, i1, i1, i1, i1, i1
// CHECK-NEXT:  }
func.func @negated(%a: i8, %b: i8) -> (i1, i1, i1, i1, i1, i1, i1, i1) {
  %true = arith.constant true
  %c0 = arith.cmpi slt, %a, %b : i8
  %0 = arith.xori %c0, %true : i1
  %c1 = arith.cmpi sle, %a, %b : i8
  %1 = arith.xori %c1, %true : i1
  %c2 = arith.cmpi sgt, %a, %b : i8
  %2 = arith.xori %c2, %true : i1
  %c3 = arith.cmpi sge, %a, %b : i8
  %3 = arith.xori %c3, %true : i1
  %c4 = arith.cmpi ult, %a, %b : i8
  %4 = arith.xori %c4, %true : i1
  %c5 = arith.cmpi ule, %a, %b : i8
  %5 = arith.xori %c5, %true : i1
  %c6 = arith.cmpi ugt, %a, %b : i8
  %6 = arith.xori %c6, %true : i1
  %c7 = arith.cmpi uge, %a, %b : i8
  %7 = arith.xori %c7, %true : i1
  return %0, %1, %2, %3, %4, %5, %6, %7 : i1, i1, i1, i1, i1, i1, i1, i1
}

// CHECK-LABEL: func.func @the_constant_goes_right(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: i8) -> (i1, i1, i1, i1) {
// CHECK-NEXT:    %[[C5_I8:.+]] = arith.constant 5 : i8
// CHECK-NEXT:    %[[V0:.+]] = arith.cmpi sge, %[[ARG0]], %[[C5_I8]] : i8
// CHECK-NEXT:    %[[V1:.+]] = arith.cmpi ugt, %[[ARG0]], %[[C5_I8]] : i8
// CHECK-NEXT:    %[[V2:.+]] = arith.cmpi uge, %[[ARG0]], %[[C5_I8]] : i8
// CHECK-NEXT:    %[[V3:.+]] = arith.cmpi ult, %[[ARG0]], %[[C5_I8]] : i8
// CHECK-NEXT:    return %[[V0]], %[[V1]], %[[V2]], %[[V3]] : i1, i1, i1, i1
// CHECK-NEXT:  }
func.func @the_constant_goes_right(%a: i8) -> (i1, i1, i1, i1) {
  %c = arith.constant 5 : i8
  %0 = arith.cmpi sle, %c, %a : i8
  %1 = arith.cmpi ult, %c, %a : i8
  %2 = arith.cmpi ule, %c, %a : i8
  %3 = arith.cmpi ugt, %c, %a : i8
  return %0, %1, %2, %3 : i1, i1, i1, i1
}

// CHECK-LABEL: func.func @constants() -> (i1, i1, i1, i1, i1, i1, i1, i1) {
// CHECK-NEXT:    %[[FALSE:.+]] = arith.constant false
// CHECK-NEXT:    %[[TRUE:.+]] = arith.constant true
// CHECK-NEXT:    return %[[FALSE]], %[[TRUE]], %[[FALSE]], %[[TRUE]], %[[FALSE]], %[[TRUE]], %[[TRUE]], %[[TRUE]] : i1, i1, i1, i1, i1, i1, i1, i1
// CHECK-NEXT:  }
func.func @constants() -> (i1, i1, i1, i1, i1, i1, i1, i1) {
  %one = arith.constant 1.0 : f32
  %two = arith.constant 2.0 : f32
  %nan = arith.constant 0x7FC00000 : f32
  %0 = arith.cmpf false, %one, %one : f32
  %1 = arith.cmpf ole, %one, %two : f32
  %2 = arith.cmpf one, %one, %nan : f32
  %3 = arith.cmpf one, %one, %two : f32
  %4 = arith.cmpf uge, %one, %two : f32
  %5 = arith.cmpf uge, %one, %nan : f32
  %6 = arith.cmpf ule, %one, %one : f32
  %7 = arith.cmpf true, %one, %nan : f32
  return %0, %1, %2, %3, %4, %5, %6, %7 : i1, i1, i1, i1, i1, i1, i1, i1
}

// CHECK-LABEL: func.func @signed_against_fractions(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: i8) -> (i1, i1, i1, i1, i1, i1) {
// CHECK-NEXT:    %[[TRUE:.+]] = arith.constant true
// CHECK-NEXT:    %[[FALSE:.+]] = arith.constant false
// CHECK-NEXT:    %[[C:.+]]-4_i8 = arith.constant -4 : i8
// CHECK-NEXT:    %[[C4_I8:.+]] = arith.constant 4 : i8
// CHECK-NEXT:    %[[V0:.+]] = arith.cmpi sle, %[[ARG0]], %[[C4_I8]] : i8
// CHECK-NEXT:    %[[V1:.+]] = arith.cmpi sgt, %[[ARG0]], %[[C4_I8]] : i8
// CHECK-NEXT:    %[[V2:.+]] = arith.cmpi slt, %[[ARG0]], %[[C]]-4_i8 : i8
// CHECK-NEXT:    %[[V3:.+]] = arith.cmpi sge, %[[ARG0]], %[[C]]-4_i8 : i8
// CHECK-NEXT:    return %[[V0]], %[[V1]], %[[V2]], %[[V3]], %[[FALSE]], %[[TRUE]] : i1, i1, i1, i1, i1, i1
// CHECK-NEXT:  }
func.func @signed_against_fractions(%a: i8) -> (i1, i1, i1, i1, i1, i1) {
  %x = arith.sitofp %a : i8 to f32
  %up = arith.constant 4.5 : f32
  %down = arith.constant -4.5 : f32
  %0 = arith.cmpf olt, %x, %up : f32
  %1 = arith.cmpf oge, %x, %up : f32
  %2 = arith.cmpf ole, %x, %down : f32
  %3 = arith.cmpf ogt, %x, %down : f32
  %4 = arith.cmpf oeq, %x, %up : f32
  %5 = arith.cmpf une, %x, %up : f32
  return %0, %1, %2, %3, %4, %5 : i1, i1, i1, i1, i1, i1
}

// CHECK-LABEL: func.func @unsigned_against_whole_numbers(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: i8) -> (i1, i1, i1, i1, i1, i1, i1) {
// CHECK-NEXT:    %[[FALSE:.+]] = arith.constant false
// CHECK-NEXT:    %[[TRUE:.+]] = arith.constant true
// CHECK-NEXT:    %[[C9_I8:.+]] = arith.constant 9 : i8
// CHECK-NEXT:    %[[V0:.+]] = arith.cmpi eq, %[[ARG0]], %[[C9_I8]] : i8
// CHECK-NEXT:    %[[V1:.+]] = arith.cmpi ne, %[[ARG0]], %[[C9_I8]] : i8
// CHECK-NEXT:    %[[V2:.+]] = arith.cmpi ult, %[[ARG0]], %[[C9_I8]] : i8
// CHECK-NEXT:    %[[V3:.+]] = arith.cmpi ule, %[[ARG0]], %[[C9_I8]] : i8
// CHECK-NEXT:    %[[V4:.+]] = arith.cmpi ugt, %[[ARG0]], %[[C9_I8]] : i8
// CHECK-NEXT:    return %[[V0]], %[[V1]], %[[V2]], %[[V3]], %[[V4]], %[[TRUE]], %[[FALSE]] : i1, i1, i1, i1, i1, i1, i1
// CHECK-NEXT:  }
func.func @unsigned_against_whole_numbers(%a: i8) -> (i1, i1, i1, i1, i1, i1, i1) {
  %x = arith.uitofp %a : i8 to f32
  %c = arith.constant 9.0 : f32
  %low = arith.constant -1.0 : f32
  %high = arith.constant 256.0 : f32
  %0 = arith.cmpf oeq, %x, %c : f32
  %1 = arith.cmpf one, %x, %c : f32
  %2 = arith.cmpf olt, %x, %c : f32
  %3 = arith.cmpf ole, %x, %c : f32
  %4 = arith.cmpf ogt, %x, %c : f32
  %5 = arith.cmpf ogt, %x, %low : f32
  %6 = arith.cmpf ogt, %x, %high : f32
  return %0, %1, %2, %3, %4, %5, %6 : i1, i1, i1, i1, i1, i1, i1
}
