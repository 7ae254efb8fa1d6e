// RUN: toy-opt %s --canonicalize | FileCheck %s

// CHECK-LABEL: func.func @is_read_before_the_shape_changes(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: memref<*xf32>, %[[ARG1:[^ ,]+]]: memref<?xi32>, %[[ARG2:[^ ,]+]]: index, %[[ARG3:[^ ,]+]]: i32) -> index {
// CHECK-NEXT:    %[[V0:.+]] = memref.load %[[ARG1]][%[[ARG2]]] : memref<?xi32>
// CHECK-NEXT:    %[[V1:.+]] = arith.index_cast %[[V0]] : i32 to index
// CHECK-NEXT:    memref.store %[[ARG3]], %[[ARG1]][%[[ARG2]]] : memref<?xi32>
// CHECK-NEXT:    return %[[V1]] : index
// CHECK-NEXT:  }
func.func @is_read_before_the_shape_changes(%m: memref<*xf32>, %shape: memref<?xi32>, %i: index, %new: i32) -> index {
  %0 = memref.reshape %m(%shape) : (memref<*xf32>, memref<?xi32>) -> memref<*xf32>
  memref.store %new, %shape[%i] : memref<?xi32>
  %1 = memref.dim %0, %i : memref<*xf32>
  return %1 : index
}

// CHECK-LABEL: func.func @stays_if_the_index_comes_later(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: memref<*xf32>, %[[ARG1:[^ ,]+]]: memref<?xindex>, %[[ARG2:[^ ,]+]]: index) -> index {
// CHECK-NEXT:    %[[RESHAPE:.+]] = memref.reshape %[[ARG0]](%[[ARG1]]) : (memref<*xf32>, memref<?xindex>) -> memref<*xf32>
// CHECK-NEXT:    %[[V0:.+]] = arith.muli %[[ARG2]], %[[ARG2]] : index
// CHECK-NEXT:    %[[DIM:.+]] = memref.dim %[[RESHAPE]], %[[V0]] : memref<*xf32>
// CHECK-NEXT:    return %[[DIM]] : index
// CHECK-NEXT:  }
func.func @stays_if_the_index_comes_later(%m: memref<*xf32>, %shape: memref<?xindex>, %i: index) -> index {
  %0 = memref.reshape %m(%shape) : (memref<*xf32>, memref<?xindex>) -> memref<*xf32>
  %j = arith.muli %i, %i : index
  %1 = memref.dim %0, %j : memref<*xf32>
  return %1 : index
}
