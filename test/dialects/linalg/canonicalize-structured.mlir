// RUN: toy-opt %s --canonicalize --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: @idle(
// CHECK-NEXT: %cast = tensor.cast %arg0 : tensor<?x3xf32> to tensor<2x3xf32>
// CHECK-NEXT: return %cast
func.func @idle(%t: tensor<?x3xf32>, %init: tensor<2x3xf32>, %m: memref<4xf32>, %none: memref<0xf32>, %x: f32) -> tensor<2x3xf32> {
  %0 = linalg.map ins(%init : tensor<2x3xf32>) outs(%init : tensor<2x3xf32>) (%in: f32, %out: f32) {
    linalg.yield %out : f32
  }
  %1 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (j, i)>],
                       iterator_types = ["parallel", "parallel"]} ins(%t : tensor<?x3xf32>) outs(%0 : tensor<2x3xf32>) {
  ^bb0(%in: f32, %out: f32):
    linalg.yield %in : f32
  } -> tensor<2x3xf32>
  linalg.copy ins(%m : memref<4xf32>) outs(%m : memref<4xf32>)
  linalg.fill ins(%x : f32) outs(%none : memref<0xf32>)
  return %1 : tensor<2x3xf32>
}

// CHECK-LABEL: @not_idle(
// CHECK-NEXT: %transposed = linalg.transpose ins(%arg0 : tensor<2x2xf32>) outs(%arg0 : tensor<2x2xf32>) permutation = [1, 0]
// CHECK-NEXT: %0 = linalg.copy ins(%transposed : tensor<2x2xf32>) outs(%arg1 : tensor<2x2xf32>) -> tensor<2x2xf32>
// CHECK-NEXT: linalg.transpose ins(%arg2 : memref<4xf32>) outs(%arg3 : memref<4xf32>) permutation = [0]
// CHECK-NEXT: return %0
func.func @not_idle(%t: tensor<2x2xf32>, %init: tensor<2x2xf32>, %a: memref<4xf32>, %b: memref<4xf32>) -> tensor<2x2xf32> {
  %0 = linalg.transpose ins(%t : tensor<2x2xf32>) outs(%t : tensor<2x2xf32>) permutation = [1, 0]
  %1 = linalg.copy ins(%0 : tensor<2x2xf32>) outs(%init : tensor<2x2xf32>) -> tensor<2x2xf32>
  linalg.transpose ins(%a : memref<4xf32>) outs(%b : memref<4xf32>) permutation = [0]
  return %1 : tensor<2x2xf32>
}

// CHECK-LABEL: @joined(
// CHECK-NEXT: %transposed = linalg.transpose ins(%arg0 : tensor<2x3x4xf32>) outs(%arg2 : tensor<4x3x2xf32>) permutation = [2, 1, 0]
// CHECK-NEXT: %broadcasted = linalg.broadcast ins(%arg3 : tensor<4xf32>) outs(%arg1 : tensor<3x4x2xf32>) dimensions = [0, 2]
// CHECK-NEXT: return %transposed, %broadcasted
func.func @joined(%t: tensor<2x3x4xf32>, %a: tensor<3x4x2xf32>, %b: tensor<4x3x2xf32>, %row: tensor<4xf32>) -> (tensor<4x3x2xf32>, tensor<3x4x2xf32>) {
  %0 = linalg.transpose ins(%t : tensor<2x3x4xf32>) outs(%a : tensor<3x4x2xf32>) permutation = [1, 2, 0]
  %1 = linalg.transpose ins(%0 : tensor<3x4x2xf32>) outs(%b : tensor<4x3x2xf32>) permutation = [1, 0, 2]
  %2 = linalg.broadcast ins(%row : tensor<4xf32>) outs(%t : tensor<2x3x4xf32>) dimensions = [0, 1]
  %3 = linalg.transpose ins(%2 : tensor<2x3x4xf32>) outs(%a : tensor<3x4x2xf32>) permutation = [1, 2, 0]
  return %1, %3 : tensor<4x3x2xf32>, tensor<3x4x2xf32>
}

// CHECK-LABEL: @both_needed(
// CHECK-NEXT: %transposed = linalg.transpose ins(%arg0 : tensor<2x2xf32>) outs(%arg0 : tensor<2x2xf32>) permutation = [1, 0]
// CHECK-NEXT: %broadcasted = linalg.broadcast ins(%transposed : tensor<2x2xf32>) outs(%arg1 : tensor<2x2x2xf32>) dimensions = [0]
// CHECK-NEXT: return %broadcasted
func.func @both_needed(%t: tensor<2x2xf32>, %init: tensor<2x2x2xf32>) -> tensor<2x2x2xf32> {
  %0 = linalg.transpose ins(%t : tensor<2x2xf32>) outs(%t : tensor<2x2xf32>) permutation = [1, 0]
  %1 = linalg.broadcast ins(%0 : tensor<2x2xf32>) outs(%init : tensor<2x2x2xf32>) dimensions = [0]
  return %1 : tensor<2x2x2xf32>
}

// CHECK-LABEL: @shared_sizes(
// CHECK-NEXT: %cast = tensor.cast %arg2 : tensor<?x?xf32> to tensor<2x5xf32>
// CHECK-NEXT: %cast_0 = tensor.cast %arg1 : tensor<?x?xf32> to tensor<3x5xf32>
// CHECK-NEXT: %0 = linalg.matmul ins(%arg0, %cast_0 : tensor<2x3xf32>, tensor<3x5xf32>) outs(%cast : tensor<2x5xf32>) -> tensor<2x5xf32>
// CHECK-NEXT: %cast_1 = tensor.cast %0 : tensor<2x5xf32> to tensor<?x5xf32>
// CHECK-NEXT: return %cast_1
func.func @shared_sizes(%a: tensor<2x3xf32>, %b: tensor<?x?xf32>, %c: tensor<?x?xf32>) -> tensor<?x5xf32> {
  %cast = tensor.cast %a : tensor<2x3xf32> to tensor<?x?xf32>
  %0 = linalg.matmul ins(%cast, %b : tensor<?x?xf32>, tensor<?x?xf32>) outs(%c : tensor<?x?xf32>) -> tensor<?x?xf32>
  %1 = tensor.cast %0 : tensor<?x?xf32> to tensor<?x5xf32>
  return %1 : tensor<?x5xf32>
}

// These ops would not verify with the sizes before the casts.
// CHECK-LABEL: @sizes_disagree(
// CHECK-NEXT: %cast = tensor.cast %arg0 : tensor<2xf32> to tensor<?xf32>
// CHECK-NEXT: %0 = linalg.exp ins(%cast : tensor<?xf32>) outs(%arg1 : tensor<3xf32>) -> tensor<3xf32>
// CHECK-NEXT: %1 = linalg.conv_1d ins(%cast, %arg1 : tensor<?xf32>, tensor<3xf32>) outs(%0 : tensor<3xf32>) -> tensor<3xf32>
// CHECK-NEXT: return %1
func.func @sizes_disagree(%a: tensor<2xf32>, %b: tensor<3xf32>) -> tensor<3xf32> {
  %cast = tensor.cast %a : tensor<2xf32> to tensor<?xf32>
  %0 = linalg.exp ins(%cast : tensor<?xf32>) outs(%b : tensor<3xf32>) -> tensor<3xf32>
  %1 = linalg.conv_1d ins(%cast, %b : tensor<?xf32>, tensor<3xf32>) outs(%0 : tensor<3xf32>) -> tensor<3xf32>
  return %1 : tensor<3xf32>
}

// CHECK-LABEL: @cast_may_not_run(
// CHECK-NEXT: %0 = linalg.exp ins(%arg0 : tensor<?xf32>) outs(%arg0 : tensor<?xf32>) -> tensor<?xf32>
// CHECK-NEXT: cf.assert %arg1, "size"
// CHECK-NEXT: %cast = tensor.cast %0 : tensor<?xf32> to tensor<4xf32>
// CHECK-NEXT: return %cast
func.func @cast_may_not_run(%t: tensor<?xf32>, %has_four: i1) -> tensor<4xf32> {
  %0 = linalg.exp ins(%t : tensor<?xf32>) outs(%t : tensor<?xf32>) -> tensor<?xf32>
  cf.assert %has_four, "size"
  %1 = tensor.cast %0 : tensor<?xf32> to tensor<4xf32>
  return %1 : tensor<4xf32>
}

// CHECK-LABEL: @size_of_result(
// CHECK-NEXT: %c0 = arith.constant 0 : index
// CHECK-NEXT: %dim = tensor.dim %arg1, %c0 : tensor<?xf32>
// CHECK-NEXT: return %dim
func.func @size_of_result(%t: tensor<?xf32>, %init: tensor<?xf32>) -> index {
  %c0 = arith.constant 0 : index
  %0 = linalg.exp ins(%t : tensor<?xf32>) outs(%init : tensor<?xf32>) -> tensor<?xf32>
  %1 = tensor.dim %0, %c0 : tensor<?xf32>
  return %1 : index
}

// CHECK-LABEL: @one_step(
// CHECK-NEXT: linalg.map outs(%arg0 : memref<1x?xindex>)
// CHECK-NEXT: (%init: index) {
// CHECK-NEXT: %0 = linalg.index 1 : index
// CHECK-NEXT: linalg.yield %0 : index
// CHECK-NEXT: }
// CHECK-NEXT: return
func.func @one_step(%m: memref<1x?xindex>) {
  linalg.map outs(%m : memref<1x?xindex>) (%old: index) {
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %sum = arith.addi %i, %j : index
    linalg.yield %sum : index
  }
  return
}
