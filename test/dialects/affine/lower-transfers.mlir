// RUN: toy-opt %s --lower-affine | FileCheck %s

// CHECK-LABEL: func.func @prefetch(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: memref<64xf32>, %[[ARG1:[^ ,]+]]: index) {
// CHECK-NEXT:    %[[C8:.+]] = arith.constant 8 : index
// CHECK-NEXT:    %[[V0:.+]] = arith.addi %[[ARG1]], %[[C8]] : index
// CHECK-NEXT:    memref.prefetch %[[ARG0]][%[[V0]]], write, locality<2>, data : memref<64xf32>
// CHECK-NEXT:    return
// CHECK-NEXT:  }
func.func @prefetch(%m: memref<64xf32>, %i: index) {
  affine.prefetch %m[%i + 8], write, locality<2>, data : memref<64xf32>
  return
}

// CHECK-LABEL: func.func @dma(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: memref<64xf32>, %[[ARG1:[^ ,]+]]: memref<8xf32, 1>, %[[ARG2:[^ ,]+]]: memref<2xi32>, %[[ARG3:[^ ,]+]]: index, %[[ARG4:[^ ,]+]]: index, %[[ARG5:[^ ,]+]]: index, %[[ARG6:[^ ,]+]]: index) {
// CHECK-NEXT:    %[[C3:.+]] = arith.constant 3 : index
// CHECK-NEXT:    %[[V0:.+]] = arith.addi %[[ARG3]], %[[C3]] : index
// CHECK-NEXT:    %[[C1:.+]] = arith.constant 1 : index
// CHECK-NEXT:    memref.dma_start %[[ARG0]][%[[V0]]], %[[ARG1]][%[[ARG3]]], %[[ARG4]], %[[ARG2]][%[[C1]]], %[[ARG5]], %[[ARG6]] : memref<64xf32>, memref<8xf32, 1>, memref<2xi32>
// CHECK-NEXT:    %[[C1_0:.+]] = arith.constant 1 : index
// CHECK-NEXT:    memref.dma_wait %[[ARG2]][%[[C1_0]]], %[[ARG4]] : memref<2xi32>
// CHECK-NEXT:    return
// CHECK-NEXT:  }
func.func @dma(%from: memref<64xf32>, %to: memref<8xf32, 1>, %tag: memref<2xi32>, %i: index, %count: index, %stride: index, %run: index) {
  affine.dma_start %from[%i + 3], %to[%i], %tag[1], %count, %stride, %run : memref<64xf32>, memref<8xf32, 1>, memref<2xi32>
  affine.dma_wait %tag[1], %count : memref<2xi32>
  return
}
