// RUN: toy-opt %s --affine-loop-fusion | FileCheck %s

// CHECK-LABEL: @producer_and_consumer(
// CHECK: affine.for %[[I:.*]] = 0 to 8
// CHECK-NEXT: affine.store %{{.*}}[%[[I]]]
// CHECK-NEXT: affine.load %{{.*}}[%[[I]]]
// CHECK-NEXT: affine.store
func.func @producer_and_consumer(%a: memref<8xi32>, %x: i32) {
  %out = memref.alloc() : memref<8xi32>
  affine.for %i = 0 to 8 {
    affine.store %x, %a[%i] : memref<8xi32>
  }
  affine.for %i = 0 to 8 {
    %v = affine.load %a[%i] : memref<8xi32>
    affine.store %v, %out[%i] : memref<8xi32>
  }
  return
}

// Each element has been written by the time that it is read.
// CHECK-LABEL: @reads_behind(
// CHECK: affine.for
// CHECK-NOT: affine.for
// CHECK: return
func.func @reads_behind(%a: memref<8xi32>, %x: i32) {
  %out = memref.alloc() : memref<8xi32>
  affine.for %i = 0 to 8 {
    affine.store %x, %a[%i] : memref<8xi32>
  }
  affine.for %i = 0 to 8 {
    %v = affine.load %a[%i floordiv 2] : memref<8xi32>
    affine.store %v, %out[%i] : memref<8xi32>
  }
  return
}

// Even elements are written and odd ones are read.
// CHECK-LABEL: @never_meet(
// CHECK: affine.for
// CHECK-NOT: affine.for
// CHECK: return
func.func @never_meet(%a: memref<8xi32>, %x: i32) {
  %out = memref.alloc() : memref<8xi32>
  affine.for %i = 0 to 4 {
    affine.store %x, %a[%i * 2] : memref<8xi32>
  }
  affine.for %i = 0 to 4 {
    %v = affine.load %a[7 - %i * 2] : memref<8xi32>
    affine.store %v, %out[%i] : memref<8xi32>
  }
  return
}

// The read ahead happens only where the store does not.
// CHECK-LABEL: @guarded(
// CHECK: affine.for
// CHECK-NOT: affine.for
// CHECK: return
func.func @guarded(%a: memref<8xi32>, %x: i32) {
  %out = memref.alloc() : memref<8xi32>
  affine.for %i = 0 to 8 {
    affine.if affine_set<(d) : (3 - d >= 0)>(%i) {
      affine.store %x, %a[%i] : memref<8xi32>
    }
  }
  affine.for %i = 0 to 8 {
    affine.if affine_set<(d) : (3 - d >= 0)>(%i) {
      %v = affine.load %a[7 - %i] : memref<8xi32>
      affine.store %v, %out[%i] : memref<8xi32>
    }
  }
  return
}

// CHECK-LABEL: @symbolic_bounds(
// CHECK: affine.for
// CHECK-NOT: affine.for
// CHECK: return
func.func @symbolic_bounds(%a: memref<8xi32>, %x: i32, %n: index) {
  %out = memref.alloc() : memref<8xi32>
  affine.for %i = 0 to %n {
    affine.store %x, %a[%i] : memref<8xi32>
  }
  affine.for %i = 0 to %n {
    %v = affine.load %a[%i] : memref<8xi32>
    affine.store %v, %out[%i] : memref<8xi32>
  }
  return
}

// CHECK-LABEL: @interchanged(
// CHECK: affine.for %[[I:.*]] = 0
// CHECK-NEXT: affine.for %[[J:.*]] = 0
// CHECK-NEXT: affine.store %{{.*}}[%[[J]], %[[I]]]
// CHECK-NEXT: affine.load %{{.*}}[%[[J]], %[[I]]]
func.func @interchanged(%a: memref<8x8xi32>, %x: i32) {
  %out = memref.alloc() : memref<8x8xi32>
  affine.for %i = 0 to 8 {
    affine.for %j = 0 to 8 {
      affine.store %x, %a[%i, %j] : memref<8x8xi32>
    }
  }
  affine.for %i = 0 to 8 {
    affine.for %j = 0 to 8 {
      %v = affine.load %a[%j, %i] : memref<8x8xi32>
      affine.store %v, %out[%i, %j] : memref<8x8xi32>
    }
  }
  return
}

// An op that needs the first nest moves behind the merged one.
// CHECK-LABEL: @follower(
// CHECK: affine.for
// CHECK-NOT: affine.for
// CHECK: memref.load
// CHECK-NEXT: return
func.func @follower(%a: memref<8xi32>, %x: i32, %n: index) -> i32 {
  %out = memref.alloc() : memref<8xi32>
  affine.for %i = 0 to 8 {
    affine.store %x, %a[%i] : memref<8xi32>
  }
  %r = memref.load %a[%n] : memref<8xi32>
  affine.for %i = 0 to 8 {
    %v = affine.load %a[%i] : memref<8xi32>
    affine.store %v, %out[%i] : memref<8xi32>
  }
  return %r : i32
}

// The original is read instead of its transposed copy, and so is freed later.
// CHECK-LABEL: @reads_through_a_copy(
// CHECK: %[[SOURCE:.*]] = memref.alloc
// CHECK-NOT: memref.alloc
// CHECK: affine.load %[[SOURCE]][5, 2]
// CHECK-NEXT: memref.dealloc %[[SOURCE]]
func.func @reads_through_a_copy(%x: i32) -> i32 {
  %a = memref.alloc() : memref<8x8xi32>
  affine.store %x, %a[5, 2] : memref<8x8xi32>
  %t = memref.alloc() : memref<8x8xi32>
  affine.for %i = 0 to 8 {
    affine.for %j = 0 to 8 {
      %v = affine.load %a[%j, %i] : memref<8x8xi32>
      affine.store %v, %t[%i, %j] : memref<8x8xi32>
    }
  }
  memref.dealloc %a : memref<8x8xi32>
  %r = affine.load %t[2, 5] : memref<8x8xi32>
  return %r : i32
}
