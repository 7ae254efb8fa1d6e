// RUN: toy-opt %s --cse | FileCheck %s

// CHECK-LABEL: @memory(
// CHECK-NEXT: %[[BEFORE:.*]] = memref.load
// CHECK-NEXT: memref.store
// CHECK-NEXT: %[[AFTER:.*]] = memref.load
// CHECK-NEXT: return %[[BEFORE]], %[[BEFORE]], %[[AFTER]]
func.func @memory(%a: memref<f32>, %b: memref<f32>, %x: f32) -> (f32, f32, f32) {
  %0 = memref.load %a[] : memref<f32>
  %1 = memref.load %a[] : memref<f32>
  memref.store %x, %b[] : memref<f32>
  %2 = memref.load %a[] : memref<f32>
  return %0, %1, %2 : f32, f32, f32
}

// Only an op that dominates is reused, whatever the order of a commutative op's operands.
// CHECK-LABEL: @dominance(
// CHECK-COUNT-1: arith.addi
// CHECK-NOT: arith.addi
// CHECK-COUNT-2: arith.muli
func.func @dominance(%a: i32, %b: i32, %c: i1) -> i32 {
  %0 = arith.addi %a, %b : i32
  cf.cond_br %c, ^left, ^right
^left:
  %1 = arith.addi %b, %a : i32
  %2 = arith.muli %1, %1 : i32
  return %2 : i32
^right:
  %3 = arith.muli %0, %0 : i32
  return %3 : i32
}

// CHECK-LABEL: @masked(
// CHECK-NEXT: %[[ALL:.*]] = vector.reduction <add>
// CHECK-NEXT: %[[SOME:.*]] = vector.mask %arg1 { vector.reduction <add>, %arg0
// CHECK-NEXT: return %[[ALL]], %[[SOME]], %[[SOME]]
func.func @masked(%v: vector<4xi32>, %mask: vector<4xi1>) -> (i32, i32, i32) {
  %0 = vector.reduction <add>, %v : vector<4xi32> into i32
  %1 = vector.mask %mask { vector.reduction <add>, %v : vector<4xi32> into i32 } : vector<4xi1> -> i32
  %2 = vector.mask %mask { vector.reduction <add>, %v : vector<4xi32> into i32 } : vector<4xi1> -> i32
  return %0, %1, %2 : i32, i32, i32
}
