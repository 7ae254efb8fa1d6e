// RUN: toy-opt %s --mlir-print-op-generic | toy-opt | FileCheck %s

// CHECK: memref.global "private" constant @weights : memref<2xf32> = dense<[5.000000e-01, 2.000000e+00]>
memref.global "private" constant @weights : memref<2xf32> = dense<[0.5, 2.0]>
// CHECK: memref.global @blank : memref<i8> = uninitialized {alignment = 8 : i64}
memref.global @blank : memref<i8> = uninitialized {alignment = 8}

// CHECK-LABEL: @buffers
func.func @buffers(%n: index, %x: f32) {
  // CHECK-NEXT: %alloc = memref.alloc(%arg0)[%arg0] : memref<?xf32, strided<[?]>>
  %a = memref.alloc(%n)[%n] : memref<?xf32, strided<[?]>>
  // CHECK-NEXT: memref.store %arg1, %alloc[%arg0] {nontemporal = true}
  memref.store %x, %a[%n] {nontemporal = true} : memref<?xf32, strided<[?]>>
  // CHECK-NEXT: memref.prefetch %alloc[%arg0], write, locality<2>, instr
  memref.prefetch %a[%n], write, locality<2>, instr : memref<?xf32, strided<[?]>>
  // CHECK-NEXT: memref.alloca_scope {
  // CHECK-NEXT: %alloca = memref.alloca() : memref<i32>
  // CHECK-NEXT: memref.dma_start %alloc[%arg0], %alloc[%arg0], %arg0, %alloca[], %arg0, %arg0 {note} :
  // CHECK-NEXT: }
  memref.alloca_scope {
    %tag = memref.alloca() : memref<i32>
    memref.dma_start %a[%n], %a[%n], %n, %tag[], %n, %n {note}
        : memref<?xf32, strided<[?]>>, memref<?xf32, strided<[?]>>, memref<i32>
  }
  return
}

// CHECK-LABEL: @views
func.func @views(%m: memref<4x6xf32>, %i: index) {
  // CHECK-NEXT: %subview = memref.subview %arg0[%arg1, 0] [1, 3] [1, 2]
  %row = memref.subview %m[%i, 0][1, 3][1, 2] : memref<4x6xf32> to memref<3xf32, strided<[2], offset: ?>>
  // CHECK-NEXT: %transpose = memref.transpose %arg0 (d0, d1) -> (d1, d0)
  %t = memref.transpose %m (i, j) -> (j, i) : memref<4x6xf32> to memref<6x4xf32, strided<[1, 6]>>
  // CHECK-NEXT: %base_buffer, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %arg0
  %parts:6 = memref.extract_strided_metadata %m : memref<4x6xf32> -> memref<f32>, index, index, index, index, index
  // CHECK-NEXT: memref.reinterpret_cast %base_buffer to offset: [0], sizes: [%sizes#1], strides: [1]
  %flat = memref.reinterpret_cast %parts#0 to offset: [0], sizes: [%parts#3], strides: [1] : memref<f32> to memref<?xf32>
  return
}
