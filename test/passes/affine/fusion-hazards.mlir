// RUN: toy-opt %s --allow-unregistered-dialect --affine-loop-fusion | FileCheck %s

func.func private @external()

// CHECK-LABEL: @reads_ahead(
// CHECK-COUNT-2: affine.for
func.func @reads_ahead(%a: memref<8xi32>, %x: i32) {
  %out = memref.alloc() : memref<8xi32>
  affine.for %i = 0 to 8 {
    affine.store %x, %a[%i] : memref<8xi32>
  }
  affine.for %i = 0 to 8 {
    %v = affine.load %a[7 - %i] : memref<8xi32>
    affine.store %v, %out[%i] : memref<8xi32>
  }
  return
}

// CHECK-LABEL: @overwrites_ahead(
// CHECK-COUNT-2: affine.for
func.func @overwrites_ahead(%a: memref<8xi32>, %x: i32) {
  %out = memref.alloc() : memref<8xi32>
  affine.for %i = 0 to 8 {
    %v = affine.load %a[%i] : memref<8xi32>
    affine.store %v, %out[%i] : memref<8xi32>
  }
  affine.for %i = 0 to 8 {
    affine.store %x, %a[7 - %i] : memref<8xi32>
  }
  return
}

// CHECK-LABEL: @other_bounds(
// CHECK-COUNT-2: affine.for
func.func @other_bounds(%a: memref<8xi32>, %x: i32) {
  %out = memref.alloc() : memref<8xi32>
  affine.for %i = 0 to 8 {
    affine.store %x, %a[%i] : memref<8xi32>
  }
  affine.for %i = 0 to 8 step 2 {
    %v = affine.load %a[%i] : memref<8xi32>
    affine.store %v, %out[%i] : memref<8xi32>
  }
  return
}

// The two arguments may overlap.
// CHECK-LABEL: @aliased_arguments(
// CHECK-COUNT-2: affine.for
func.func @aliased_arguments(%a: memref<8xi32>, %b: memref<8xi32>, %x: i32) {
  %out = memref.alloc() : memref<8xi32>
  affine.for %i = 0 to 8 {
    affine.store %x, %a[%i] : memref<8xi32>
  }
  affine.for %i = 0 to 8 {
    %v = affine.load %a[%i] : memref<8xi32>
    %w = affine.load %b[%i] : memref<8xi32>
    affine.store %v, %out[%i] : memref<8xi32>
  }
  return
}

// CHECK-LABEL: @call_between(
// CHECK: affine.for
// CHECK: call @external
// CHECK: affine.for
func.func @call_between(%a: memref<8xi32>, %x: i32) {
  %out = memref.alloc() : memref<8xi32>
  affine.for %i = 0 to 8 {
    affine.store %x, %a[%i] : memref<8xi32>
  }
  func.call @external() : () -> ()
  affine.for %i = 0 to 8 {
    %v = affine.load %a[%i] : memref<8xi32>
    affine.store %v, %out[%i] : memref<8xi32>
  }
  return
}

// CHECK-LABEL: @call_within(
// CHECK-COUNT-2: affine.for
func.func @call_within(%a: memref<8xi32>, %x: i32) {
  %out = memref.alloc() : memref<8xi32>
  affine.for %i = 0 to 8 {
    affine.store %x, %a[%i] : memref<8xi32>
  }
  affine.for %i = 0 to 8 {
    %v = affine.load %a[%i] : memref<8xi32>
    func.call @external() : () -> ()
    affine.store %v, %out[%i] : memref<8xi32>
  }
  return
}

// CHECK-LABEL: @unknown_op(
// CHECK-COUNT-2: affine.for
func.func @unknown_op(%x: i32) {
  %out = memref.alloc() : memref<8xi32>
  %a = memref.alloc() : memref<8xi32>
  affine.for %i = 0 to 8 {
    affine.store %x, %a[%i] : memref<8xi32>
  }
  affine.for %i = 0 to 8 {
    %v = affine.load %a[%i] : memref<8xi32>
    "other.op"(%a) : (memref<8xi32>) -> ()
    affine.store %v, %out[%i] : memref<8xi32>
  }
  return
}

// CHECK-LABEL: @cast(
// CHECK-COUNT-2: affine.for
func.func @cast(%x: i32) {
  %out = memref.alloc() : memref<8xi32>
  %a = memref.alloc() : memref<8xi32>
  %view = memref.cast %a : memref<8xi32> to memref<?xi32>
  affine.for %i = 0 to 8 {
    affine.store %x, %a[%i] : memref<8xi32>
  }
  affine.for %i = 0 to 8 {
    %v = affine.load %view[7 - %i] : memref<?xi32>
    affine.store %v, %out[%i] : memref<8xi32>
  }
  return
}

// The subscripts are the same, but the elements are not.
// CHECK-LABEL: @subview(
// CHECK-COUNT-2: affine.for
func.func @subview(%x: i32) {
  %out = memref.alloc() : memref<8xi32>
  %a = memref.alloc() : memref<8xi32>
  %view = memref.subview %a[1] [7] [1] : memref<8xi32> to memref<7xi32, strided<[1], offset: 1>>
  affine.for %i = 0 to 7 {
    affine.store %x, %a[%i] : memref<8xi32>
  }
  affine.for %i = 0 to 7 {
    %v = affine.load %view[%i] : memref<7xi32, strided<[1], offset: 1>>
    affine.store %v, %out[%i] : memref<8xi32>
  }
  return
}

// CHECK-LABEL: @copy_between(
// CHECK: affine.for
// CHECK: memref.copy
// CHECK: affine.for
func.func @copy_between(%x: i32) {
  %out = memref.alloc() : memref<8xi32>
  %a = memref.alloc() : memref<8xi32>
  affine.for %i = 0 to 8 {
    affine.store %x, %a[%i] : memref<8xi32>
  }
  memref.copy %a, %out : memref<8xi32> to memref<8xi32>
  affine.for %i = 0 to 8 {
    %v = affine.load %a[%i] : memref<8xi32>
    affine.store %v, %out[%i] : memref<8xi32>
  }
  return
}

// CHECK-LABEL: @iter_args(
// CHECK-COUNT-2: affine.for
func.func @iter_args(%a: memref<8xi32>, %x: i32) -> i32 {
  affine.for %i = 0 to 8 {
    affine.store %x, %a[%i] : memref<8xi32>
  }
  %r = affine.for %i = 0 to 8 iter_args(%sum = %x) -> i32 {
    %v = affine.load %a[7 - %i] : memref<8xi32>
    %next = arith.addi %sum, %v : i32
    affine.yield %next : i32
  }
  return %r : i32
}

// The condition does not hold in the second region.
// CHECK-LABEL: @else_region(
// CHECK-COUNT-2: affine.for
func.func @else_region(%a: memref<8xi32>, %x: i32) {
  %out = memref.alloc() : memref<8xi32>
  affine.for %i = 0 to 8 {
    affine.if affine_set<(d) : (3 - d >= 0)>(%i) {
    } else {
      affine.store %x, %a[%i] : memref<8xi32>
    }
  }
  affine.for %i = 0 to 8 {
    %v = affine.load %a[7] : memref<8xi32>
    affine.store %v, %out[%i] : memref<8xi32>
  }
  return
}

// A copy is not read through once its original has changed.
// CHECK-LABEL: @original_changes(
// CHECK: memref.alloc
// CHECK: %[[COPY:.*]] = memref.alloc
// CHECK: affine.load %[[COPY]][2, 5]
func.func @original_changes(%x: i32) -> i32 {
  %a = memref.alloc() : memref<8x8xi32>
  %t = memref.alloc() : memref<8x8xi32>
  affine.for %i = 0 to 8 {
    affine.for %j = 0 to 8 {
      %v = affine.load %a[%j, %i] : memref<8x8xi32>
      affine.store %v, %t[%i, %j] : memref<8x8xi32>
    }
  }
  affine.store %x, %a[5, 2] : memref<8x8xi32>
  %r = affine.load %t[2, 5] : memref<8x8xi32>
  return %r : i32
}
