// RUN: toy-opt %s --canonicalize --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: @moved(
// CHECK-NEXT: %0 = linalg.fill ins(%arg0 : f32) outs(%arg2 : tensor<3x2xf32>) -> tensor<3x2xf32>
// CHECK-NEXT{LITERAL}: %collapsed = tensor.collapse_shape %arg1 [[0, 1]] : tensor<2x3xf32> into tensor<6xf32>
// CHECK-NEXT: %1 = linalg.fill ins(%arg0 : f32) outs(%collapsed : tensor<6xf32>) -> tensor<6xf32>
// CHECK-NEXT{LITERAL}: %expanded = tensor.expand_shape %arg1 [[0, 1], [2]] output_shape [1, 2, 3] : tensor<2x3xf32> into tensor<1x2x3xf32>
// CHECK-NEXT: %2 = linalg.fill ins(%arg0 : f32) outs(%expanded : tensor<1x2x3xf32>) -> tensor<1x2x3xf32>
// CHECK-NEXT: return %arg0, %0, %1, %2
func.func @moved(%x: f32, %t: tensor<2x3xf32>, %init: tensor<3x2xf32>, %i: index) -> (f32, tensor<3x2xf32>, tensor<6xf32>, tensor<1x2x3xf32>) {
  %filled = linalg.fill ins(%x : f32) outs(%t : tensor<2x3xf32>) -> tensor<2x3xf32>
  %0 = tensor.extract %filled[%i, %i] : tensor<2x3xf32>
  %1 = linalg.transpose ins(%filled : tensor<2x3xf32>) outs(%init : tensor<3x2xf32>) permutation = [1, 0]
  %2 = tensor.collapse_shape %filled [[0, 1]] : tensor<2x3xf32> into tensor<6xf32>
  %3 = tensor.expand_shape %filled [[0, 1], [2]] output_shape [1, 2, 3] : tensor<2x3xf32> into tensor<1x2x3xf32>
  return %0, %1, %2, %3 : f32, tensor<3x2xf32>, tensor<6xf32>, tensor<1x2x3xf32>
}

// The second copy converts.
// CHECK-LABEL: @copies(
// CHECK-NEXT: %0 = linalg.fill ins(%arg0 : f32) outs(%arg1 : tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT: %1 = linalg.copy ins(%arg2 : tensor<4xf32>) outs(%arg1 : tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT: %2 = linalg.copy ins(%0 : tensor<4xf32>) outs(%arg3 : tensor<4xf64>) -> tensor<4xf64>
// CHECK-NEXT: return %1, %2
func.func @copies(%x: f32, %t: tensor<4xf32>, %other: tensor<4xf32>, %wide: tensor<4xf64>) -> (tensor<4xf32>, tensor<4xf64>) {
  %filled = linalg.fill ins(%x : f32) outs(%t : tensor<4xf32>) -> tensor<4xf32>
  %0 = linalg.copy ins(%other : tensor<4xf32>) outs(%filled : tensor<4xf32>) -> tensor<4xf32>
  %1 = linalg.copy ins(%filled : tensor<4xf32>) outs(%wide : tensor<4xf64>) -> tensor<4xf64>
  return %0, %1 : tensor<4xf32>, tensor<4xf64>
}

// CHECK-LABEL: @padded(
// CHECK-NEXT: %cst = arith.constant 0.000000e+00 : f32
// CHECK-NEXT: %cst_0 = arith.constant -0.000000e+00 : f32
// CHECK-NEXT: %0 = tensor.empty() : tensor<6xf32>
// CHECK-NEXT: %1 = linalg.fill ins(%cst : f32) outs(%0 : tensor<6xf32>) -> tensor<6xf32>
// CHECK-NEXT: %padded = tensor.pad %1 low[1] high[1] {
// CHECK-NEXT: ^bb0(%arg1: index):
// CHECK-NEXT: tensor.yield %cst_0 : f32
// CHECK-NEXT: } : tensor<6xf32> to tensor<8xf32>
// CHECK-NEXT: return %padded
func.func @padded(%t: tensor<4xf32>) -> tensor<8xf32> {
  %zero = arith.constant 0.0 : f32
  %negative = arith.constant -0.0 : f32
  %filled = linalg.fill ins(%zero : f32) outs(%t : tensor<4xf32>) -> tensor<4xf32>
  %0 = tensor.pad %filled low[1] high[1] {
  ^bb0(%i: index):
    tensor.yield %zero : f32
  } : tensor<4xf32> to tensor<6xf32>
  %1 = tensor.pad %0 low[1] high[1] {
  ^bb0(%i: index):
    tensor.yield %negative : f32
  } : tensor<6xf32> to tensor<8xf32>
  return %1 : tensor<8xf32>
}

// CHECK-LABEL: @packed(
// CHECK-NEXT: %0 = linalg.fill ins(%arg0 : f32) outs(%arg2 : tensor<7xf32>) -> tensor<7xf32>
// CHECK-NEXT: %1 = linalg.fill ins(%arg0 : f32) outs(%arg3 : tensor<2x4xf32>) -> tensor<2x4xf32>
// CHECK-NEXT: %pack = linalg.pack %0 padding_value(%arg1 : f32) inner_dims_pos = [0] inner_tiles = [4] into %arg3 : tensor<7xf32> -> tensor<2x4xf32>
// CHECK-NEXT: return %1, %pack
func.func @packed(%x: f32, %y: f32, %t: tensor<7xf32>, %tiles: tensor<2x4xf32>) -> (tensor<2x4xf32>, tensor<2x4xf32>) {
  %filled = linalg.fill ins(%x : f32) outs(%t : tensor<7xf32>) -> tensor<7xf32>
  %0 = linalg.pack %filled padding_value(%x : f32) inner_dims_pos = [0] inner_tiles = [4] into %tiles : tensor<7xf32> -> tensor<2x4xf32>
  %1 = linalg.pack %filled padding_value(%y : f32) inner_dims_pos = [0] inner_tiles = [4] into %tiles : tensor<7xf32> -> tensor<2x4xf32>
  return %0, %1 : tensor<2x4xf32>, tensor<2x4xf32>
}

// CHECK-LABEL: @filled_twice(
// CHECK-NEXT: %0 = linalg.fill ins(%arg1 : f32) outs(%arg2 : tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT: return %0
func.func @filled_twice(%x: f32, %y: f32, %t: tensor<4xf32>) -> tensor<4xf32> {
  %0 = linalg.fill ins(%x : f32) outs(%t : tensor<4xf32>) -> tensor<4xf32>
  %1 = linalg.fill ins(%y : f32) outs(%0 : tensor<4xf32>) -> tensor<4xf32>
  return %1 : tensor<4xf32>
}
