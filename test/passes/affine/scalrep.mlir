// RUN: toy-opt %s --allow-unregistered-dialect --affine-scalrep | FileCheck %s

func.func private @external()

// Subscripts are compared by value.
// CHECK-LABEL: @forwards(
// CHECK-NOT: affine.load
// CHECK: return %arg
func.func @forwards(%a: memref<8xi32>, %x: i32, %y: i32, %n: index) -> i32 {
  affine.store %x, %a[%n + 1] : memref<8xi32>
  affine.store %y, %a[%n] : memref<8xi32>
  %m = affine.apply affine_map<()[s] -> (s + 2)>()[%n]
  %r = affine.load %a[%m - 1] : memref<8xi32>
  return %r : i32
}

// CHECK-LABEL: @reuses_a_load(
// CHECK: %[[V:.*]] = affine.load
// CHECK-NEXT: arith.addi %[[V]], %[[V]]
func.func @reuses_a_load(%a: memref<8xi32>, %x: i32) -> i32 {
  %v = affine.load %a[0] : memref<8xi32>
  %w = affine.load %a[0] : memref<8xi32>
  %r = arith.addi %v, %w : i32
  return %r : i32
}

// CHECK-LABEL: @overwritten(
// CHECK-NEXT: affine.store %arg2
// CHECK-NEXT: return
func.func @overwritten(%a: memref<8xi32>, %x: i32, %y: i32) {
  affine.store %x, %a[0] : memref<8xi32>
  affine.store %y, %a[0] : memref<8xi32>
  return
}

// A call cannot reach a buffer that was never passed on.
// CHECK-LABEL: @private_buffer(
// CHECK-NEXT: call @external
// CHECK-NEXT: return %arg0
func.func @private_buffer(%x: i32) -> i32 {
  %a = memref.alloc() : memref<8xi32>
  affine.store %x, %a[0] : memref<8xi32>
  func.call @external() : () -> ()
  %r = affine.load %a[0] : memref<8xi32>
  memref.dealloc %a : memref<8xi32>
  return %r : i32
}

// CHECK-LABEL: @aliased_arguments(
// CHECK: %[[LOADED:.*]] = affine.load
// CHECK: return %[[LOADED]]
func.func @aliased_arguments(%a: memref<8xi32>, %b: memref<8xi32>, %x: i32, %y: i32) -> i32 {
  affine.store %x, %a[0] : memref<8xi32>
  affine.store %y, %b[1] : memref<8xi32>
  %r = affine.load %a[0] : memref<8xi32>
  return %r : i32
}

// CHECK-LABEL: @call(
// CHECK: %[[LOADED:.*]] = affine.load
// CHECK: return %[[LOADED]]
func.func @call(%a: memref<8xi32>, %x: i32) -> i32 {
  affine.store %x, %a[0] : memref<8xi32>
  func.call @external() : () -> ()
  %r = affine.load %a[0] : memref<8xi32>
  return %r : i32
}

// CHECK-LABEL: @unknown_op(
// CHECK: %[[LOADED:.*]] = affine.load
// CHECK: return %[[LOADED]]
func.func @unknown_op(%x: i32) -> i32 {
  %a = memref.alloc() : memref<8xi32>
  affine.store %x, %a[0] : memref<8xi32>
  "other.op"(%a) : (memref<8xi32>) -> ()
  %r = affine.load %a[0] : memref<8xi32>
  return %r : i32
}

// CHECK-LABEL: @cast(
// CHECK: %[[LOADED:.*]] = affine.load
// CHECK: return %[[LOADED]]
func.func @cast(%x: i32, %y: i32) -> i32 {
  %a = memref.alloc() : memref<8xi32>
  %view = memref.cast %a : memref<8xi32> to memref<?xi32>
  affine.store %x, %a[0] : memref<8xi32>
  affine.store %y, %view[0] : memref<?xi32>
  %r = affine.load %a[0] : memref<8xi32>
  return %r : i32
}

// CHECK-LABEL: @subview(
// CHECK: %[[LOADED:.*]] = affine.load
// CHECK: return %[[LOADED]]
func.func @subview(%x: i32, %y: i32) -> i32 {
  %a = memref.alloc() : memref<8xi32>
  %view = memref.subview %a[1] [7] [1] : memref<8xi32> to memref<7xi32, strided<[1], offset: 1>>
  affine.store %x, %a[1] : memref<8xi32>
  affine.store %y, %view[0] : memref<7xi32, strided<[1], offset: 1>>
  %r = affine.load %a[1] : memref<8xi32>
  return %r : i32
}

// CHECK-LABEL: @copy(
// CHECK: %[[LOADED:.*]] = affine.load
// CHECK: return %[[LOADED]]
func.func @copy(%b: memref<8xi32>, %x: i32) -> i32 {
  %a = memref.alloc() : memref<8xi32>
  affine.store %x, %a[0] : memref<8xi32>
  memref.copy %b, %a : memref<8xi32> to memref<8xi32>
  %r = affine.load %a[0] : memref<8xi32>
  return %r : i32
}

// CHECK-LABEL: @conditional_store(
// CHECK-COUNT-2: affine.store
// CHECK: %[[LOADED:.*]] = affine.load
// CHECK: return %[[LOADED]]
func.func @conditional_store(%a: memref<8xi32>, %x: i32, %y: i32, %n: index) -> i32 {
  affine.store %x, %a[0] : memref<8xi32>
  affine.if affine_set<()[s] : (s >= 0)>()[%n] {
    affine.store %y, %a[0] : memref<8xi32>
  }
  %r = affine.load %a[0] : memref<8xi32>
  return %r : i32
}

// The store before the loop only reaches the first iteration.
// CHECK-LABEL: @next_iteration(
// CHECK: iter_args
// CHECK-NEXT: affine.load
func.func @next_iteration(%a: memref<8xi32>, %x: i32) -> i32 {
  affine.store %x, %a[0] : memref<8xi32>
  %r = affine.for %i = 0 to 8 iter_args(%sum = %x) -> i32 {
    %v = affine.load %a[0] : memref<8xi32>
    %next = arith.addi %sum, %v : i32
    affine.store %next, %a[0] : memref<8xi32>
    affine.yield %next : i32
  }
  return %r : i32
}

// CHECK-LABEL: @read_by_a_copy(
// CHECK: affine.store
// CHECK-NEXT: memref.copy
// CHECK-NEXT: affine.store
func.func @read_by_a_copy(%a: memref<8xi32>, %b: memref<8xi32>, %x: i32) {
  affine.store %x, %a[0] : memref<8xi32>
  memref.copy %a, %b : memref<8xi32> to memref<8xi32>
  affine.store %x, %a[0] : memref<8xi32>
  return
}

// Sums are followed through any number of ops, and start anew at a remainder.

// CHECK-LABEL: @after_remainders(
// CHECK-SAME: %[[A:[^:]*]]: i32, %[[B:[^:]*]]: i32
// CHECK: %[[OTHER:.*]] = affine.load
// CHECK-NEXT: return %[[A]], %[[OTHER]]
func.func @after_remainders(%a: i32, %b: i32, %m: memref<?xi32>, %n: index) -> (i32, i32) {
  %0 = affine.apply affine_map<()[s] -> ((s * 3 + 1) mod 11)>()[%n]
  %1 = affine.apply affine_map<()[s] -> ((s * 3 + 1) mod 11)>()[%0]
  %2 = affine.apply affine_map<()[s] -> ((s * 3 + 1) mod 11)>()[%1]
  %next = affine.apply affine_map<()[s] -> (s + 1)>()[%2]
  affine.store %a, %m[symbol(%2)] : memref<?xi32>
  affine.store %b, %m[symbol(%next)] : memref<?xi32>
  %same = affine.load %m[symbol(%next) - 1] : memref<?xi32>
  %other = affine.load %m[symbol(%1)] : memref<?xi32>
  return %same, %other : i32, i32
}
