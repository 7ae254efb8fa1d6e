// RUN: toy-opt %s --canonicalize | FileCheck %s

// CHECK-LABEL: @either_order
// CHECK-NEXT: return %arg0, %arg1, %arg1
func.func @either_order(%a: i32, %b: i32) -> (i32, i32, i32) {
  %sum = arith.addi %a, %b : i32
  %0 = arith.subi %sum, %b : i32
  %1 = arith.subi %sum, %a : i32
  %mixed = arith.xori %a, %b : i32
  %2 = arith.xori %a, %mixed : i32
  return %0, %1, %2 : i32, i32, i32
}

// CHECK-LABEL: @flags_survive_only_if_they_hold
// CHECK: arith.addi %arg0, %c120_i8 overflow<nsw, nuw>
// CHECK-NEXT: arith.addi %arg0, %c-56_i8 overflow<nuw>
// CHECK-NEXT: arith.addi %arg0, %c-80_i8 overflow<nsw>
func.func @flags_survive_only_if_they_hold(%a: i8) -> (i8, i8, i8) {
  %c20 = arith.constant 20 : i8
  %c100 = arith.constant 100 : i8
  %far = arith.addi %a, %c100 overflow<nsw, nuw> : i8
  %near = arith.addi %a, %c20 overflow<nsw, nuw> : i8
  %0 = arith.addi %far, %c20 overflow<nsw, nuw> : i8
  %1 = arith.addi %far, %c100 overflow<nsw, nuw> : i8
  %2 = arith.subi %near, %c100 overflow<nsw, nuw> : i8
  return %0, %1, %2 : i8, i8, i8
}

// CHECK-LABEL: @unused_carry
// CHECK-NEXT: arith.addi %arg0, %arg1 : i32
func.func @unused_carry(%a: i32, %b: i32) -> i32 {
  %sum, %carry = arith.addui_extended %a, %b : i32, i1
  return %sum : i32
}

// CHECK-LABEL: @index_round_trips
// CHECK-NEXT: index to i16
// CHECK-NEXT: %[[LOSSY:.*]] = arith.index_cast {{.*}} i16 to index
// CHECK-NEXT: return %arg0, %[[LOSSY]]
func.func @index_round_trips(%a: i16, %i: index) -> (i16, index) {
  %wide = arith.index_cast %a : i16 to index
  %0 = arith.index_cast %wide : index to i16
  %narrow = arith.index_cast %i : index to i16
  %1 = arith.index_cast %narrow : i16 to index
  return %0, %1 : i16, index
}

// CHECK-LABEL: @rounding_twice_stays
// CHECK-NEXT: arith.sitofp %arg0 : i32 to f32
// CHECK-NEXT: arith.sitofp %arg1 : i64 to f64
// CHECK-NEXT: arith.truncf
func.func @rounding_twice_stays(%a: i32, %b: i64) -> (f32, f32) {
  %exact = arith.sitofp %a : i32 to f64
  %0 = arith.truncf %exact : f64 to f32
  %rounded = arith.sitofp %b : i64 to f64
  %1 = arith.truncf %rounded : f64 to f32
  return %0, %1 : f32, f32
}

// CHECK-LABEL: @compare_before_converting
// CHECK: arith.cmpi sge, %arg0, %c-2_i32
// CHECK-NEXT: arith.cmpf oeq
func.func @compare_before_converting(%a: i32) -> (i1, i1) {
  %fraction = arith.constant -2.5 : f32
  %shared = arith.constant 16777216.0 : f32
  %x = arith.sitofp %a : i32 to f32
  %0 = arith.cmpf ogt, %x, %fraction : f32
  %1 = arith.cmpf oeq, %x, %shared : f32
  return %0, %1 : i1, i1
}

// In a graph region, ops can feed each other.
// CHECK-LABEL: module @cycles
// CHECK: arith.negf
// CHECK: arith.addi
module @cycles {
  %x = arith.negf %y : f32
  %y = arith.negf %x : f32
  %one = arith.constant 1 : i32
  %a = arith.addi %b, %one : i32
  %b = arith.addi %a, %one : i32
  func.call @use(%x, %a) : (f32, i32) -> ()
  func.func private @use(f32, i32)
}
