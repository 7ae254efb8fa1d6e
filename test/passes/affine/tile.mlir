// RUN: toy-opt %s --allow-unregistered-dialect --affine-loop-tile=tile-sizes=4,3 --mlir-print-local-scope | FileCheck %s
// RUN: not toy-opt %s --allow-unregistered-dialect --affine-loop-tile=tile-size=0 2>&1 | FileCheck %s --check-prefix=ZERO
// ZERO: a tile size must be positive

func.func private @external()

// Only a size that does not divide the range needs a minimum.
// CHECK-LABEL: @rectangle(
// CHECK-NEXT: affine.for %[[I:.*]] = 0 to 8 step 4
// CHECK-NEXT: affine.for %[[J:.*]] = 0 to 8 step 3
// CHECK-NEXT: to affine_map<(d0) -> (d0 + 4)>(%[[I]])
// CHECK-NEXT: to min affine_map<(d0) -> (d0 + 3, 8)>(%[[J]])
func.func @rectangle(%a: memref<8x8xi32>, %x: i32) {
  affine.for %i = 0 to 8 {
    affine.for %j = 0 to 8 {
      affine.store %x, %a[%i, %j] : memref<8x8xi32>
    }
  }
  return
}

// CHECK-LABEL: @forward_dependence(
// CHECK: step 4
// CHECK-NEXT: step 3
func.func @forward_dependence(%a: memref<8x8xi32>, %x: i32) {
  affine.for %i = 1 to 7 {
    affine.for %j = 1 to 7 {
      %v = affine.load %a[%i - 1, %j - 1] : memref<8x8xi32>
      affine.store %v, %a[%i, %j] : memref<8x8xi32>
    }
  }
  return
}

// CHECK-LABEL: @crossing_dependence(
// CHECK-NOT: step
// CHECK: return
func.func @crossing_dependence(%a: memref<8x8xi32>, %x: i32) {
  affine.for %i = 1 to 7 {
    affine.for %j = 1 to 7 {
      %v = affine.load %a[%i - 1, %j + 1] : memref<8x8xi32>
      affine.store %v, %a[%i, %j] : memref<8x8xi32>
    }
  }
  return
}

// CHECK-LABEL: @triangle(
// CHECK-NOT: step
// CHECK: return
func.func @triangle(%a: memref<8x8xi32>, %x: i32) {
  affine.for %i = 0 to 8 {
    affine.for %j = 0 to affine_map<(d) -> (d)>(%i) {
      affine.store %x, %a[%i, %j] : memref<8x8xi32>
    }
  }
  return
}

// CHECK-LABEL: @aliased_arguments(
// CHECK-NOT: step
// CHECK: return
func.func @aliased_arguments(%a: memref<8x8xi32>, %b: memref<8x8xi32>) {
  affine.for %i = 0 to 8 {
    affine.for %j = 0 to 8 {
      %v = affine.load %b[%i, %j] : memref<8x8xi32>
      affine.store %v, %a[%i, %j] : memref<8x8xi32>
    }
  }
  return
}

// CHECK-LABEL: @call(
// CHECK-NOT: step
// CHECK: return
func.func @call() {
  affine.for %i = 0 to 8 {
    affine.for %j = 0 to 8 {
      func.call @external() : () -> ()
    }
  }
  return
}

// CHECK-LABEL: @unknown_op(
// CHECK-NOT: step
// CHECK: return
func.func @unknown_op(%a: memref<8xi32>, %x: i32) {
  affine.for %i = 0 to 8 {
    affine.for %j = 0 to 8 {
      "other.op"(%a) : (memref<8xi32>) -> ()
    }
  }
  return
}

// CHECK-LABEL: @view(
// CHECK-NOT: step
// CHECK: return
func.func @view() {
  %a = memref.alloc() : memref<8x8xi32>
  %view = memref.transpose %a (i, j) -> (j, i) : memref<8x8xi32> to memref<8x8xi32, strided<[1, 8]>>
  affine.for %i = 0 to 8 {
    affine.for %j = 0 to 8 {
      %v = affine.load %view[%i, %j] : memref<8x8xi32, strided<[1, 8]>>
      affine.store %v, %a[%i, %j] : memref<8x8xi32>
    }
  }
  return
}

// CHECK-LABEL: @copy(
// CHECK-NOT: step
// CHECK: return
func.func @copy(%a: memref<8x8xi32>, %x: i32) {
  %b = memref.alloc() : memref<8x8xi32>
  affine.for %i = 0 to 8 {
    affine.for %j = 0 to 8 {
      affine.store %x, %a[%i, %j] : memref<8x8xi32>
      memref.copy %a, %b : memref<8x8xi32> to memref<8x8xi32>
    }
  }
  return
}

// CHECK-LABEL: @iter_args(
// CHECK-NOT: step
// CHECK: return
func.func @iter_args(%x: i32) -> i32 {
  %r = affine.for %i = 0 to 8 iter_args(%sum = %x) -> i32 {
    %next = arith.addi %sum, %x : i32
    affine.yield %next : i32
  }
  return %r : i32
}
