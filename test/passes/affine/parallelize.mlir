// RUN: toy-opt %s --allow-unregistered-dialect --affine-parallelize | FileCheck %s --check-prefixes=CHECK,ALL,PLAIN
// RUN: toy-opt %s --allow-unregistered-dialect --affine-parallelize='max-nested=1 parallel-reductions' \
// RUN:   | FileCheck %s --check-prefixes=CHECK,ONE,REDUCE

func.func private @external()

// CHECK-LABEL: @product(
// CHECK: affine.parallel (%{{.*}}) = (0) to (8) {
// ALL-NEXT: affine.parallel (%{{.*}}) = (max(1, symbol(%arg2))) to (8) step (2) {
// ONE-NEXT: affine.for
// CHECK-NEXT: affine.for
func.func @product(%a: memref<8x8xf32>, %b: memref<8x8xf32>, %n: index) -> memref<8x8xf32> {
  %c = memref.alloc() : memref<8x8xf32>
  affine.for %i = 0 to 8 {
    affine.for %j = max affine_map<()[s0] -> (1, s0)>()[%n] to 8 step 2 {
      affine.for %k = 0 to 8 {
        %x = affine.load %a[%i, %k] : memref<8x8xf32>
        %y = affine.load %b[%k, %j] : memref<8x8xf32>
        %z = arith.mulf %x, %y : f32
        affine.store %z, %c[%i, %j] : memref<8x8xf32>
      }
    }
  }
  return %c : memref<8x8xf32>
}

// The outer loop carries the dependence, so the inner one is free of it.
// CHECK-LABEL: @wave(
// CHECK-NEXT: affine.for
// CHECK-NEXT: affine.parallel
func.func @wave(%a: memref<8x8xf32>) {
  affine.for %i = 1 to 8 {
    affine.for %j = 1 to 8 {
      %x = affine.load %a[%i - 1, %j - 1] : memref<8x8xf32>
      affine.store %x, %a[%i, %j] : memref<8x8xf32>
    }
  }
  return
}

// CHECK-LABEL: @own_buffer(
// CHECK-NEXT: affine.parallel
func.func @own_buffer(%a: memref<8xf32>) {
  affine.for %i = 0 to 8 {
    %cell = memref.alloca() : memref<f32>
    %x = affine.load %a[%i] : memref<8xf32>
    affine.store %x, %cell[] : memref<f32>
  }
  return
}

// CHECK-LABEL: @distinct(
// CHECK-NEXT: affine.parallel
func.func @distinct(%a: memref<8xf32>, %b: memref<8xf32> {llvm.noalias}) {
  affine.for %i = 0 to 8 {
    %x = affine.load %a[7 - %i] : memref<8xf32>
    affine.store %x, %b[%i] : memref<8xf32>
  }
  return
}

// CHECK-LABEL: @hazards(
// CHECK-NOT: affine.parallel
func.func @hazards(%a: memref<8xf32>, %b: memref<8xf32>, %x: f32, %holds: i1, %v: vector<2xf32>) {
  // The two arguments may overlap.
  affine.for %i = 0 to 8 {
    %y = affine.load %a[%i] : memref<8xf32>
    affine.store %y, %b[%i] : memref<8xf32>
  }
  %own = memref.alloc() : memref<9xf32>
  %shifted = memref.reinterpret_cast %own to offset: [1], sizes: [8], strides: [1]
      : memref<9xf32> to memref<8xf32, strided<[1], offset: 1>>
  affine.for %i = 0 to 8 {
    %y = affine.load %own[%i] : memref<9xf32>
    affine.store %y, %shifted[%i] : memref<8xf32, strided<[1], offset: 1>>
  }
  affine.for %i = 0 to 8 {
    affine.store %x, %a[%i floordiv 2] : memref<8xf32>
  }
  affine.for %i = 0 to 7 {
    affine.vector_store %v, %a[%i] : memref<8xf32>, vector<2xf32>
  }
  affine.for %i = 0 to 8 {
    func.call @external() : () -> ()
  }
  affine.for %i = 0 to 8 {
    "some.op"() : () -> ()
  }
  affine.for %i = 0 to 8 {
    cf.assert %holds, "stops"
  }
  affine.for %i = 0 to 8 {
    vector.print %i : index
  }
  return
}

// CHECK-LABEL: @sums(
// PLAIN-NEXT: affine.for
// REDUCE-NEXT: %[[LOOP:.*]]:2 = affine.parallel (%[[I:.*]]) = (0) to (8) reduce ("addi", "ori") -> (i32, i32) {
// REDUCE-NEXT: %[[X:.*]] = affine.load %arg0[%[[I]]]
// REDUCE-NEXT: affine.yield %[[X]], %[[X]]
// REDUCE-NEXT: }
// REDUCE-NEXT: %[[SUM:.*]] = arith.addi %arg1, %[[LOOP]]#0 : i32
// REDUCE-NEXT: %[[BITS:.*]] = arith.ori %arg1, %[[LOOP]]#1 : i32
// REDUCE-NEXT: return %[[SUM]], %[[BITS]]
func.func @sums(%a: memref<8xi32>, %start: i32) -> (i32, i32) {
  %r:2 = affine.for %i = 0 to 8 iter_args(%sum = %start, %bits = %start) -> (i32, i32) {
    %x = affine.load %a[%i] : memref<8xi32>
    %more = arith.addi %x, %sum overflow<nsw> : i32
    %wider = arith.ori %bits, %x : i32
    affine.yield %more, %wider : i32, i32
  }
  return %r#0, %r#1 : i32, i32
}

// CHECK-LABEL: @no_reductions(
// CHECK-NOT: affine.parallel
func.func @no_reductions(%a: memref<8xi32>, %x: i32, %n: index) {
  %prefixes = affine.for %i = 0 to 8 iter_args(%sum = %x) -> i32 {
    %more = arith.addi %sum, %x : i32
    affine.store %more, %a[%i] : memref<8xi32>
    affine.yield %more : i32
  }
  %doubled = affine.for %i = 0 to 8 iter_args(%sum = %x) -> i32 {
    %more = arith.addi %sum, %sum : i32
    affine.yield %more : i32
  }
  %crossed:2 = affine.for %i = 0 to 8 iter_args(%p = %x, %q = %x) -> (i32, i32) {
    %r = arith.addi %p, %x : i32
    %s = arith.muli %q, %x : i32
    affine.yield %s, %r : i32, i32
  }
  // `affine.parallel` cannot add indices.
  %count = affine.for %i = 0 to 8 iter_args(%sum = %n) -> index {
    %more = arith.addi %sum, %i : index
    affine.yield %more : index
  }
  return
}
