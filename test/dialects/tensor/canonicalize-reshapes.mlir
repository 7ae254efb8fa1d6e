// RUN: toy-opt %s --canonicalize --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: @undone(
// CHECK-NEXT: return %arg0
func.func @undone(%t: tensor<?x4xf32>, %n: index) -> tensor<?x4xf32> {
  %0 = tensor.collapse_shape %t [[0, 1]] : tensor<?x4xf32> into tensor<?xf32>
  %1 = tensor.expand_shape %0 [[0, 1]] output_shape [%n, 4] : tensor<?xf32> into tensor<?x4xf32>
  return %1 : tensor<?x4xf32>
}

// CHECK-LABEL: @other_unknown_sizes(
// CHECK-NEXT{LITERAL}: %collapsed = tensor.collapse_shape %arg0 [[0, 1]] : tensor<?x?xf32> into tensor<?xf32>
// CHECK-NEXT{LITERAL}: %expanded = tensor.expand_shape %collapsed [[0, 1]] output_shape [%arg1, %arg2] : tensor<?xf32> into tensor<?x?xf32>
// CHECK-NEXT: return %expanded
func.func @other_unknown_sizes(%t: tensor<?x?xf32>, %m: index, %n: index) -> tensor<?x?xf32> {
  %0 = tensor.collapse_shape %t [[0, 1]] : tensor<?x?xf32> into tensor<?xf32>
  %1 = tensor.expand_shape %0 [[0, 1]] output_shape [%m, %n] : tensor<?xf32> into tensor<?x?xf32>
  return %1 : tensor<?x?xf32>
}

// CHECK-LABEL: @joined(
// CHECK-NEXT: %c3 = arith.constant 3 : index
// CHECK-NEXT{LITERAL}: %collapsed = tensor.collapse_shape %arg0 [[0, 1], [2]] : tensor<2x3x5xf32> into tensor<6x5xf32>
// CHECK-NEXT: %0 = arith.muli %arg2, %c3 : index
// CHECK-NEXT{LITERAL}: %expanded = tensor.expand_shape %arg1 [[0, 1]] output_shape [2, %0] : tensor<?xf32> into tensor<2x?xf32>
// CHECK-NEXT: return %collapsed, %expanded
func.func @joined(%t: tensor<2x3x5xf32>, %u: tensor<?xf32>, %n: index) -> (tensor<6x5xf32>, tensor<2x?xf32>) {
  %0 = tensor.collapse_shape %t [[0, 1, 2]] : tensor<2x3x5xf32> into tensor<30xf32>
  %1 = tensor.expand_shape %0 [[0, 1]] output_shape [6, 5] : tensor<30xf32> into tensor<6x5xf32>
  %2 = tensor.expand_shape %u [[0, 1, 2]] output_shape [2, %n, 3] : tensor<?xf32> into tensor<2x?x3xf32>
  %3 = tensor.collapse_shape %2 [[0], [1, 2]] : tensor<2x?x3xf32> into tensor<2x?xf32>
  return %1, %3 : tensor<6x5xf32>, tensor<2x?xf32>
}

// CHECK-LABEL: @cut_elsewhere(
// CHECK-NEXT{LITERAL}: %collapsed = tensor.collapse_shape %arg0 [[0, 1, 2]] : tensor<2x3x5xf32> into tensor<30xf32>
// CHECK-NEXT{LITERAL}: %expanded = tensor.expand_shape %collapsed [[0, 1]] output_shape [3, 10] : tensor<30xf32> into tensor<3x10xf32>
// CHECK-NEXT: return %expanded
func.func @cut_elsewhere(%t: tensor<2x3x5xf32>) -> tensor<3x10xf32> {
  %0 = tensor.collapse_shape %t [[0, 1, 2]] : tensor<2x3x5xf32> into tensor<30xf32>
  %1 = tensor.expand_shape %0 [[0, 1]] output_shape [3, 10] : tensor<30xf32> into tensor<3x10xf32>
  return %1 : tensor<3x10xf32>
}

// CHECK-LABEL: @product_overflows(
// CHECK-NEXT: %c-9223372036854775808 = arith.constant -9223372036854775808 : index
// CHECK-NEXT{LITERAL}: %expanded = tensor.expand_shape %arg0 [[0, 1]] output_shape [%c-9223372036854775808, %arg1] : tensor<?xf32> into tensor<?x?xf32>
// CHECK-NEXT: return %expanded
func.func @product_overflows(%t: tensor<?xf32>, %n: index) -> tensor<?x?xf32> {
  %0 = tensor.expand_shape %t [[0, 1, 2]] output_shape [4611686018427387904, 2, %n] : tensor<?xf32> into tensor<?x?x?xf32>
  %1 = tensor.collapse_shape %0 [[0, 1], [2]] : tensor<?x?x?xf32> into tensor<?x?xf32>
  return %1 : tensor<?x?xf32>
}

// CHECK-LABEL: @made_in_shape(
// CHECK-NEXT{LITERAL}: %cst = arith.constant dense<[[1], [2]]> : tensor<2x1xi8>
// CHECK-NEXT: %from_elements = tensor.from_elements %arg0, %arg1 : tensor<2xi8>
// CHECK-NEXT: %splat = tensor.splat %arg0 : tensor<4xi8>
// CHECK-NEXT: return %cst, %from_elements, %splat
func.func @made_in_shape(%x: i8, %y: i8) -> (tensor<2x1xi8>, tensor<2xi8>, tensor<4xi8>) {
  %table = arith.constant dense<[1, 2]> : tensor<2xi8>
  %0 = tensor.expand_shape %table [[0, 1]] output_shape [2, 1] : tensor<2xi8> into tensor<2x1xi8>
  %pair = tensor.from_elements %x, %y : tensor<1x2xi8>
  %1 = tensor.collapse_shape %pair [[0, 1]] : tensor<1x2xi8> into tensor<2xi8>
  %splat = tensor.splat %x : tensor<2x2xi8>
  %2 = tensor.collapse_shape %splat [[0, 1]] : tensor<2x2xi8> into tensor<4xi8>
  return %0, %1, %2 : tensor<2x1xi8>, tensor<2xi8>, tensor<4xi8>
}

// CHECK-LABEL: @casts(
// CHECK-NEXT{LITERAL}: %collapsed = tensor.collapse_shape %arg0 [[0, 1]] : tensor<2x3xf32> into tensor<6xf32>
// CHECK-NEXT: %cast = tensor.cast %collapsed : tensor<6xf32> to tensor<?xf32>
// CHECK-NEXT{LITERAL}: %expanded = tensor.expand_shape %arg1 [[0, 1]] output_shape [3, 2] : tensor<6xf32> into tensor<3x2xf32>
// CHECK-NEXT: %cast_0 = tensor.cast %expanded : tensor<3x2xf32> to tensor<?x2xf32>
// CHECK-NEXT: return %cast, %cast_0
func.func @casts(%t: tensor<2x3xf32>, %u: tensor<6xf32>) -> (tensor<?xf32>, tensor<?x2xf32>) {
  %c3 = arith.constant 3 : index
  %0 = tensor.cast %t : tensor<2x3xf32> to tensor<?x3xf32>
  %1 = tensor.collapse_shape %0 [[0, 1]] : tensor<?x3xf32> into tensor<?xf32>
  %2 = tensor.cast %u : tensor<6xf32> to tensor<?xf32>
  %3 = tensor.expand_shape %2 [[0, 1]] output_shape [%c3, 2] : tensor<?xf32> into tensor<?x2xf32>
  return %1, %3 : tensor<?xf32>, tensor<?x2xf32>
}

// Only the first list has the sizes in their old order.
// CHECK-LABEL: @listed_sizes(
// CHECK-NEXT: %c0 = arith.constant 0 : index
// CHECK-NEXT: %c1 = arith.constant 1 : index
// CHECK-NEXT: %dim = tensor.dim %arg0, %c0 : tensor<?x?xf32>
// CHECK-NEXT: %dim_0 = tensor.dim %arg0, %c1 : tensor<?x?xf32>
// CHECK-NEXT: %from_elements = tensor.from_elements %dim_0, %dim : tensor<2xindex>
// CHECK-NEXT: %reshape = tensor.reshape %arg0(%from_elements) : (tensor<?x?xf32>, tensor<2xindex>) -> tensor<?x?xf32>
// CHECK-NEXT: return %arg0, %reshape
func.func @listed_sizes(%t: tensor<?x?xf32>) -> (tensor<?x?xf32>, tensor<?x?xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %rows = tensor.dim %t, %c0 : tensor<?x?xf32>
  %columns = tensor.dim %t, %c1 : tensor<?x?xf32>
  %same = tensor.from_elements %rows, %columns : tensor<2xindex>
  %swapped = tensor.from_elements %columns, %rows : tensor<2xindex>
  %0 = tensor.reshape %t(%same) : (tensor<?x?xf32>, tensor<2xindex>) -> tensor<?x?xf32>
  %1 = tensor.reshape %t(%swapped) : (tensor<?x?xf32>, tensor<2xindex>) -> tensor<?x?xf32>
  return %0, %1 : tensor<?x?xf32>, tensor<?x?xf32>
}

// CHECK-LABEL: @last_list_counts(
// CHECK-NEXT: %reshape = tensor.reshape %arg0(%arg2) : (tensor<*xf32>, tensor<?xindex>) -> tensor<*xf32>
// CHECK-NEXT: return %reshape
func.func @last_list_counts(%t: tensor<*xf32>, %first: tensor<?xindex>, %last: tensor<?xindex>) -> tensor<*xf32> {
  %0 = tensor.reshape %t(%first) : (tensor<*xf32>, tensor<?xindex>) -> tensor<*xf32>
  %1 = tensor.reshape %0(%last) : (tensor<*xf32>, tensor<?xindex>) -> tensor<*xf32>
  return %1 : tensor<*xf32>
}
