// RUN: toy-opt %s --canonicalize --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: @undone(
// CHECK-NEXT: return %arg0, %arg1
func.func @undone(%t: tensor<8xf32>, %tiles: tensor<2x4xf32>, %x: f32) -> (tensor<8xf32>, tensor<2x4xf32>) {
  %0 = linalg.pack %t inner_dims_pos = [0] inner_tiles = [4] into %tiles : tensor<8xf32> -> tensor<2x4xf32>
  %1 = linalg.unpack %0 inner_dims_pos = [0] inner_tiles = [4] into %t : tensor<2x4xf32> -> tensor<8xf32>
  %2 = linalg.unpack %tiles inner_dims_pos = [0] inner_tiles = [4] into %t : tensor<2x4xf32> -> tensor<8xf32>
  %3 = linalg.pack %2 padding_value(%x : f32) inner_dims_pos = [0] inner_tiles = [4] into %0 : tensor<8xf32> -> tensor<2x4xf32>
  return %1, %3 : tensor<8xf32>, tensor<2x4xf32>
}

// CHECK-LABEL: @new_padding(
// CHECK-NEXT: %unpack = linalg.unpack %arg1 inner_dims_pos = [0] inner_tiles = [4] into %arg0 : tensor<2x4xf32> -> tensor<7xf32>
// CHECK-NEXT: %pack = linalg.pack %unpack padding_value(%arg2 : f32) inner_dims_pos = [0] inner_tiles = [4] into %arg1 : tensor<7xf32> -> tensor<2x4xf32>
// CHECK-NEXT: return %pack
func.func @new_padding(%t: tensor<7xf32>, %tiles: tensor<2x4xf32>, %x: f32) -> tensor<2x4xf32> {
  %0 = linalg.unpack %tiles inner_dims_pos = [0] inner_tiles = [4] into %t : tensor<2x4xf32> -> tensor<7xf32>
  %1 = linalg.pack %0 padding_value(%x : f32) inner_dims_pos = [0] inner_tiles = [4] into %tiles : tensor<7xf32> -> tensor<2x4xf32>
  return %1 : tensor<2x4xf32>
}

// CHECK-LABEL: @maybe_shorter(
// CHECK-NEXT: %pack = linalg.pack %arg0 inner_dims_pos = [0] inner_tiles = [4] into %arg2 : tensor<?xf32> -> tensor<2x4xf32>
// CHECK-NEXT: %unpack = linalg.unpack %pack inner_dims_pos = [0] inner_tiles = [4] into %arg1 : tensor<2x4xf32> -> tensor<?xf32>
// CHECK-NEXT: return %unpack
func.func @maybe_shorter(%t: tensor<?xf32>, %other: tensor<?xf32>, %tiles: tensor<2x4xf32>) -> tensor<?xf32> {
  %0 = linalg.pack %t inner_dims_pos = [0] inner_tiles = [4] into %tiles : tensor<?xf32> -> tensor<2x4xf32>
  %1 = linalg.unpack %0 inner_dims_pos = [0] inner_tiles = [4] into %other : tensor<2x4xf32> -> tensor<?xf32>
  return %1 : tensor<?xf32>
}

// CHECK-LABEL: @splats(
// CHECK-NEXT: %cst = arith.constant dense<1> : tensor<7xi8>
// CHECK-NEXT: %c2_i8 = arith.constant 2 : i8
// CHECK-NEXT: %cst_0 = arith.constant dense<1> : tensor<2x4xi8>
// CHECK-NEXT: %pack = linalg.pack %cst padding_value(%c2_i8 : i8) inner_dims_pos = [0] inner_tiles = [4] into %arg0 : tensor<7xi8> -> tensor<2x4xi8>
// CHECK-NEXT: return %cst_0, %pack
func.func @splats(%tiles: tensor<2x4xi8>) -> (tensor<2x4xi8>, tensor<2x4xi8>) {
  %ones = arith.constant dense<1> : tensor<7xi8>
  %one = arith.constant 1 : i8
  %two = arith.constant 2 : i8
  %0 = linalg.pack %ones padding_value(%one : i8) inner_dims_pos = [0] inner_tiles = [4] into %tiles : tensor<7xi8> -> tensor<2x4xi8>
  %1 = linalg.pack %ones padding_value(%two : i8) inner_dims_pos = [0] inner_tiles = [4] into %tiles : tensor<7xi8> -> tensor<2x4xi8>
  return %0, %1 : tensor<2x4xi8>, tensor<2x4xi8>
}

// CHECK-LABEL: @sizes(
// CHECK-NEXT: %cast = tensor.cast %arg0 : tensor<?x8xf32> to tensor<5x8xf32>
// CHECK-NEXT: %pack = linalg.pack %cast inner_dims_pos = [1] inner_tiles = [4] into %arg1 : tensor<5x8xf32> -> tensor<5x2x4xf32>
// CHECK-NEXT: %cast_0 = tensor.cast %pack : tensor<5x2x4xf32> to tensor<?x?x?xf32>
// CHECK-NEXT: return %cast_0
func.func @sizes(%t: tensor<?x8xf32>, %tiles: tensor<5x2x4xf32>) -> tensor<?x?x?xf32> {
  %c4 = arith.constant 4 : index
  %cast = tensor.cast %tiles : tensor<5x2x4xf32> to tensor<?x?x?xf32>
  %0 = linalg.pack %t inner_dims_pos = [1] inner_tiles = [%c4] into %cast : tensor<?x8xf32> -> tensor<?x?x?xf32>
  return %0 : tensor<?x?x?xf32>
}
