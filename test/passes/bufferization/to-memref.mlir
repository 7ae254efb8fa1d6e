// RUN: toy-opt %s --convert-bufferization-to-memref | FileCheck %s

// CHECK-LABEL: @clone(
// CHECK: %[[SIZE:.*]] = memref.dim %arg0
// CHECK-NEXT: %[[NEW:.*]] = memref.alloc(%[[SIZE]])
// CHECK-NEXT: memref.copy %arg0, %[[NEW]]
// CHECK-NEXT: return %[[NEW]]
func.func @clone(%m: memref<?xf32>) -> memref<?xf32> {
  %new = bufferization.clone %m : memref<?xf32> to memref<?xf32>
  return %new : memref<?xf32>
}

// CHECK-LABEL: @unranked_clone(
// CHECK: memref.rank %arg0
// CHECK: %[[NEW:.*]] = memref.reshape
// CHECK-NEXT: memref.copy %arg0, %[[NEW]]
func.func @unranked_clone(%m: memref<*xf32>) -> memref<*xf32> {
  %new = bufferization.clone %m : memref<*xf32> to memref<*xf32>
  return %new : memref<*xf32>
}

// CHECK-LABEL: @named_twice(
// CHECK-NEXT: %[[TRUE:.*]] = arith.constant true
// CHECK-NEXT: %[[STAYS:.*]] = arith.xori %arg1, %[[TRUE]]
// CHECK-NEXT: %[[SECOND:.*]] = arith.andi %arg2, %[[STAYS]]
// CHECK-NEXT: scf.if %arg1
// CHECK-NEXT: memref.dealloc %arg0
// CHECK: scf.if %[[SECOND]]
// CHECK-NEXT: memref.dealloc %arg0
func.func @named_twice(%m: memref<f32>, %a: i1, %b: i1) {
  bufferization.dealloc (%m, %m : memref<f32>, memref<f32>) if (%a, %b)
  return
}

// CHECK-LABEL: @may_be_retained(
// CHECK: %[[SAME:.*]] = arith.cmpi eq
// CHECK-NEXT: %[[PASSED:.*]] = arith.andi %arg2, %[[SAME]]
// CHECK: %[[OTHER:.*]] = arith.xori %[[SAME]]
// CHECK-NEXT: %[[FREE:.*]] = arith.andi %arg2, %[[OTHER]]
// CHECK-NEXT: scf.if %[[FREE]]
// CHECK: return %[[PASSED]]
func.func @may_be_retained(%m: memref<f32>, %kept: memref<f32>, %c: i1) -> i1 {
  %owned = bufferization.dealloc (%m : memref<f32>) if (%c) retain (%kept : memref<f32>)
  return %owned : i1
}
