// RUN: toy-opt %s --canonicalize | FileCheck %s

// CHECK:       #[[$MAP:.+]] = affine_map<()[s0] -> (s0 * 5)>
// CHECK-LABEL: func.func @constant_sizes(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: index, %[[ARG1:[^ ,]+]]: index) -> (index, index, index) {
// CHECK-NEXT:    %[[V0:.+]]:2 = affine.delinearize_index %[[ARG0]] into (5, 6) : index, index
// CHECK-NEXT:    %[[V1:.+]] = affine.linearize_index [%[[ARG0]], %[[ARG1]]] by (5, 6) : index
// CHECK-NEXT:    return %[[V0]]#0, %[[V0]]#1, %[[V1]] : index, index, index
// CHECK-NEXT:  }
func.func @constant_sizes(%i: index, %j: index) -> (index, index, index) {
  %six = arith.constant 6 : index
  %0:2 = affine.delinearize_index %i into (5, %six) : index, index
  %1 = affine.linearize_index [%i, %j] by (5, %six) : index
  return %0#0, %0#1, %1 : index, index, index
}

// CHECK-LABEL: func.func @a_digit_of_size_one_is_zero(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: index) -> (index, index, index) {
// CHECK-NEXT:    %[[C0:.+]] = arith.constant 0 : index
// CHECK-NEXT:    %[[V0:.+]]:2 = affine.delinearize_index %[[ARG0]] into (5, 7) : index, index
// CHECK-NEXT:    return %[[V0]]#0, %[[C0]], %[[V0]]#1 : index, index, index
// CHECK-NEXT:  }
func.func @a_digit_of_size_one_is_zero(%i: index) -> (index, index, index) {
  %0:3 = affine.delinearize_index %i into (5, 1, 7) : index, index, index
  return %0#0, %0#1, %0#2 : index, index, index
}

// CHECK-LABEL: func.func @the_last_digit_is_split(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: index, %[[ARG1:[^ ,]+]]: index, %[[ARG2:[^ ,]+]]: index) -> (index, index, index, index) {
// CHECK-NEXT:    %[[V0:.+]] = affine.linearize_index disjoint [%[[ARG0]], %[[ARG1]]] by (2, 5) : index
// CHECK-NEXT:    %[[V1:.+]]:2 = affine.delinearize_index %[[V0]] into (5, 2) : index, index
// CHECK-NEXT:    %[[V2:.+]]:2 = affine.delinearize_index %[[ARG2]] into (3, 4) : index, index
// CHECK-NEXT:    return %[[V1]]#0, %[[V1]]#1, %[[V2]]#0, %[[V2]]#1 : index, index, index, index
// CHECK-NEXT:  }
func.func @the_last_digit_is_split(%i: index, %j: index, %k: index) -> (index, index, index, index) {
  %0 = affine.linearize_index disjoint [%i, %j, %k] by (2, 5, 12) : index
  %1:4 = affine.delinearize_index %0 into (5, 2, 3, 4) : index, index, index, index
  return %1#0, %1#1, %1#2, %1#3 : index, index, index, index
}

// CHECK-LABEL: func.func @a_digit_that_may_overflow_is_not_split(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: index, %[[ARG1:[^ ,]+]]: index) -> (index, index, index) {
// CHECK-NEXT:    %[[V0:.+]] = affine.linearize_index [%[[ARG0]], %[[ARG1]]] by (5, 12) : index
// CHECK-NEXT:    %[[V1:.+]]:3 = affine.delinearize_index %[[V0]] into (5, 3, 4) : index, index, index
// CHECK-NEXT:    return %[[V1]]#0, %[[V1]]#1, %[[V1]]#2 : index, index, index
// CHECK-NEXT:  }
func.func @a_digit_that_may_overflow_is_not_split(%i: index, %k: index) -> (index, index, index) {
  %0 = affine.linearize_index [%i, %k] by (5, 12) : index
  %1:3 = affine.delinearize_index %0 into (5, 3, 4) : index, index, index
  return %1#0, %1#1, %1#2 : index, index, index
}

// CHECK-LABEL: func.func @neighbouring_digits_are_joined(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: index, %[[ARG1:[^ ,]+]]: index) -> (index, index) {
// CHECK-NEXT:    %[[V0:.+]]:2 = affine.delinearize_index %[[ARG0]] into (2, 15) : index, index
// CHECK-NEXT:    %[[V1:.+]] = affine.linearize_index [%[[ARG1]], %[[V0]]#1] by (7, 15) : index
// CHECK-NEXT:    return %[[V0]]#0, %[[V1]] : index, index
// CHECK-NEXT:  }
func.func @neighbouring_digits_are_joined(%i: index, %j: index) -> (index, index) {
  %0:3 = affine.delinearize_index %i into (2, 3, 5) : index, index, index
  %1 = affine.linearize_index [%j, %0#1, %0#2] by (7, 3, 5) : index
  return %0#0, %1 : index, index
}

// CHECK-LABEL: func.func @digits_of_unknown_size_are_joined(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: index, %[[ARG1:[^ ,]+]]: index, %[[ARG2:[^ ,]+]]: index) -> (index, index) {
// CHECK-NEXT:    %[[V0:.+]] = affine.apply #[[$MAP]]()[%[[ARG2]]]
// CHECK-NEXT:    %[[V1:.+]]:2 = affine.delinearize_index %[[ARG0]] into (2, %[[V0]]) : index, index
// CHECK-NEXT:    %[[V2:.+]]:2 = affine.delinearize_index %[[V1]]#1 into (%[[ARG2]], 5) : index, index
// CHECK-NEXT:    %[[V3:.+]] = affine.linearize_index [%[[ARG1]], %[[V1]]#1] by (7, %[[V0]]) : index
// CHECK-NEXT:    return %[[V2]]#0, %[[V3]] : index, index
// CHECK-NEXT:  }
func.func @digits_of_unknown_size_are_joined(%i: index, %j: index, %n: index) -> (index, index) {
  %0:3 = affine.delinearize_index %i into (2, %n, 5) : index, index, index
  %1 = affine.linearize_index [%j, %0#1, %0#2] by (7, %n, 5) : index
  return %0#1, %1 : index, index
}
