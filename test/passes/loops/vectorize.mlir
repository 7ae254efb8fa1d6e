// RUN: toy-opt %s --affine-super-vectorize | FileCheck %s
// RUN: toy-opt %s --affine-super-vectorize=vector-bits=256 | FileCheck %s --check-prefix=WIDE
// RUN: not toy-opt %s --affine-super-vectorize=vector-bits=100 2>&1 | FileCheck %s --check-prefix=BAD

// BAD: vector-bits must be a power of two from 64 to 2048

// CHECK-LABEL: @odd(
// CHECK: affine.for %{{.*}} = 0 to 96 step 16
// CHECK: vector.broadcast %arg1 : f32 to vector<16xf32>
// CHECK: arith.mulf {{.*}} : vector<16xf32>
// CHECK-NOT: affine.for
// CHECK: arith.mulf {{.*}} : vector<7xf32>
// WIDE: affine.for %{{.*}} = 0 to 96 step 32
func.func @odd(%a: memref<103xf32>, %factor: f32) {
  affine.for %i = 0 to 103 {
    %x = affine.load %a[%i] : memref<103xf32>
    %y = arith.mulf %x, %factor : f32
    affine.store %y, %a[%i] : memref<103xf32>
  }
  return
}

// CHECK-LABEL: @dynamic(
// CHECK: affine.vector_store {{.*}} vector<8xi64>
// CHECK: affine.vector_store {{.*}} vector<2xi64>
// CHECK: affine.store
func.func @dynamic(%a: memref<?xi64>, %n: index, %x: i64) {
  affine.for %i = 0 to %n {
    affine.store %x, %a[%i] : memref<?xi64>
  }
  return
}

// Each lane has a sum of its own, whose order stays.
// CHECK-LABEL: @around_a_reduction(
// CHECK: affine.for %{{.*}} = 0 to 9 iter_args({{.*}}) -> (vector<8xf32>)
func.func @around_a_reduction(%a: memref<9x8xf32>, %b: memref<8xf32> {llvm.noalias}, %zero: f32) {
  affine.for %j = 0 to 8 {
    %sum = affine.for %i = 0 to 9 iter_args(%partial = %zero) -> f32 {
      %x = affine.load %a[%i, %j] : memref<9x8xf32>
      %next = arith.addf %partial, %x : f32
      affine.yield %next : f32
    }
    affine.store %sum, %b[%j] : memref<8xf32>
  }
  return
}

// The new buffer is passed on, but it cannot be one that was there before it.
// CHECK-LABEL: @new_in_each_iteration(
// CHECK: affine.vector_store
func.func @new_in_each_iteration(%a: memref<64xf32>) -> memref<64xf32> {
  %last = affine.for %time = 0 to 9 iter_args(%old = %a) -> memref<64xf32> {
    %new = memref.alloc() : memref<64xf32>
    affine.for %i = 0 to 60 {
      %x = affine.load %old[%i] : memref<64xf32>
      affine.store %x, %new[%i + 1] : memref<64xf32>
    }
    affine.yield %new : memref<64xf32>
  }
  return %last : memref<64xf32>
}

// CHECK-LABEL: @slice(
// CHECK: affine.vector_store
func.func @slice(%a: memref<64x64xf32>, %x: f32) {
  %inner = memref.subview %a[1, 1] [62, 62] [1, 1] : memref<64x64xf32> to memref<62x62xf32, strided<[64, 1], offset: 65>>
  affine.for %j = 0 to 62 {
    affine.store %x, %inner[0, %j] : memref<62x62xf32, strided<[64, 1], offset: 65>>
  }
  return
}

// CHECK-LABEL: @left_alone(
// CHECK-NOT: vector
func.func @left_alone(%a: memref<64xindex>, %b: memref<64xindex>, %bits: memref<64xi1>, %bit: i1) {
  affine.for %recurrence = 0 to 60 {
    %x = affine.load %a[%recurrence] : memref<64xindex>
    affine.store %x, %a[%recurrence + 1] : memref<64xindex>
  }
  affine.for %may_overlap = 0 to 60 {
    %x = affine.load %a[%may_overlap] : memref<64xindex>
    affine.store %x, %b[%may_overlap] : memref<64xindex>
  }
  affine.for %stored = 0 to 60 {
    affine.store %stored, %a[%stored] : memref<64xindex>
  }
  affine.for %strided = 0 to 30 {
    %x = affine.load %a[%strided * 2] : memref<64xindex>
    affine.store %x, %a[%strided * 2] : memref<64xindex>
  }
  affine.for %narrow = 0 to 60 {
    affine.store %bit, %bits[%narrow] : memref<64xi1>
  }
  return
}
