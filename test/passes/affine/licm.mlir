// RUN: toy-opt %s --allow-unregistered-dialect --affine-loop-invariant-code-motion | FileCheck %s

func.func private @external()

// CHECK-LABEL: @load_and_arithmetic(
// CHECK: affine.load
// CHECK-NEXT: arith.muli
// CHECK-NEXT: affine.for
func.func @load_and_arithmetic(%a: memref<8xi32>, %x: i32) {
  %out = memref.alloc() : memref<8xi32>
  affine.for %i = 0 to 8 {
    %v = affine.load %a[0] : memref<8xi32>
    %w = arith.muli %v, %x : i32
    affine.store %w, %out[%i] : memref<8xi32>
  }
  return
}

// The loop starts past the element that it reads.
// CHECK-LABEL: @other_elements(
// CHECK-NEXT: affine.load
// CHECK-NEXT: affine.for
func.func @other_elements(%a: memref<8xi32>, %x: i32) {
  affine.for %i = 1 to 8 {
    %v = affine.load %a[0] : memref<8xi32>
    affine.store %v, %a[%i] : memref<8xi32>
  }
  return
}

// CHECK-LABEL: @store(
// CHECK-NEXT: affine.store
// CHECK-NEXT: affine.for
func.func @store(%a: memref<8xi32>, %x: i32) {
  affine.for %i = 0 to 8 {
    affine.store %x, %a[0] : memref<8xi32>
  }
  return
}

// CHECK-LABEL: @may_not_run(
// CHECK: affine.for
// CHECK-NEXT: arith.divsi
// CHECK-NEXT: affine.store
func.func @may_not_run(%a: memref<8xi32>, %x: i32, %y: i32, %n: index) {
  affine.for %i = 0 to %n {
    %v = arith.divsi %x, %y : i32
    affine.store %x, %a[0] : memref<8xi32>
  }
  return
}

// CHECK-LABEL: @written(
// CHECK: affine.for
// CHECK: affine.load
func.func @written(%a: memref<8xi32>, %x: i32) {
  %out = memref.alloc() : memref<8xi32>
  affine.for %i = 0 to 8 {
    %v = affine.load %a[0] : memref<8xi32>
    affine.store %v, %out[%i] : memref<8xi32>
    affine.store %x, %a[%i] : memref<8xi32>
  }
  return
}

// CHECK-LABEL: @aliased_arguments(
// CHECK: affine.for
// CHECK: affine.load
func.func @aliased_arguments(%a: memref<8xi32>, %b: memref<8xi32>, %x: i32) {
  affine.for %i = 1 to 8 {
    %v = affine.load %a[0] : memref<8xi32>
    affine.store %v, %b[%i] : memref<8xi32>
  }
  return
}

// CHECK-LABEL: @call(
// CHECK: affine.for
// CHECK: affine.load
func.func @call(%a: memref<8xi32>, %x: i32) {
  %out = memref.alloc() : memref<8xi32>
  affine.for %i = 0 to 8 {
    %v = affine.load %a[0] : memref<8xi32>
    affine.store %v, %out[%i] : memref<8xi32>
    func.call @external() : () -> ()
  }
  return
}

// CHECK-LABEL: @unknown_op(
// CHECK: affine.for
// CHECK: affine.load
func.func @unknown_op() {
  %out = memref.alloc() : memref<8xi32>
  %a = memref.alloc() : memref<8xi32>
  affine.for %i = 0 to 8 {
    %v = affine.load %a[0] : memref<8xi32>
    affine.store %v, %out[%i] : memref<8xi32>
    "other.op"(%a) : (memref<8xi32>) -> ()
  }
  return
}

// CHECK-LABEL: @view(
// CHECK: affine.for
// CHECK: affine.load
func.func @view(%x: i32) {
  %out = memref.alloc() : memref<8xi32>
  %a = memref.alloc() : memref<8xi32>
  %view = memref.cast %a : memref<8xi32> to memref<?xi32>
  affine.for %i = 0 to 8 {
    %v = affine.load %a[0] : memref<8xi32>
    affine.store %v, %out[%i] : memref<8xi32>
    affine.store %x, %view[%i] : memref<?xi32>
  }
  return
}

// CHECK-LABEL: @copy(
// CHECK: affine.for
// CHECK: affine.load
func.func @copy() {
  %out = memref.alloc() : memref<8xi32>
  %a = memref.alloc() : memref<8xi32>
  affine.for %i = 0 to 8 {
    %v = affine.load %a[0] : memref<8xi32>
    affine.store %v, %out[%i] : memref<8xi32>
    memref.copy %out, %a : memref<8xi32> to memref<8xi32>
  }
  return
}

// CHECK-LABEL: @conditional_store(
// CHECK: affine.for
// CHECK-NEXT: affine.if
// CHECK-NEXT: affine.store
func.func @conditional_store(%a: memref<8xi32>, %x: i32) {
  affine.for %i = 0 to 8 {
    affine.if affine_set<(d) : (d - 9 >= 0)>(%i) {
      affine.store %x, %a[0] : memref<8xi32>
    }
  }
  return
}

// CHECK-LABEL: @iter_args(
// CHECK: affine.for
// CHECK-NEXT: arith.addi
func.func @iter_args(%x: i32) -> i32 {
  %r = affine.for %i = 0 to 8 iter_args(%sum = %x) -> i32 {
    %next = arith.addi %sum, %x : i32
    affine.yield %next : i32
  }
  return %r : i32
}
