// RUN: toy-opt %s --mlir-print-local-scope | FileCheck %s
// RUN: toy-opt %s --mlir-print-op-generic | toy-opt --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: @own_bodies(
// CHECK-NEXT: %0 = linalg.generic {doc = "rows", indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d0)>], iterator_types = ["parallel", "reduction"]} ins(%arg0 : tensor<?x8xf32>) outs(%arg1 : tensor<?xf32>) attrs =  {note} {
// CHECK-NEXT: ^bb0(%in: f32, %out: f32):
// CHECK-NEXT: %1 = arith.addf %out, %in : f32
// CHECK-NEXT: linalg.yield %1 : f32
// CHECK-NEXT: } -> tensor<?xf32>
// CHECK-NEXT: %mapped = linalg.map { arith.subf } ins(%0, %arg1 : tensor<?xf32>, tensor<?xf32>) outs(%arg1 : tensor<?xf32>)
// CHECK-NEXT: linalg.map outs(%arg2 : memref<8xindex>)
// CHECK-NEXT: (%init: index) {
// CHECK-NEXT: %1 = linalg.index 0 : index
// CHECK-NEXT: linalg.yield %1 : index
// CHECK-NEXT: }
// CHECK-NEXT: %reduced = linalg.reduce { arith.addf {fastmath = #arith.fastmath<fast>} } ins(%arg0 : tensor<?x8xf32>) outs(%arg1 : tensor<?xf32>) dimensions = [1]
// CHECK-NEXT: %broadcasted = linalg.broadcast ins(%arg1 : tensor<?xf32>) outs(%arg0 : tensor<?x8xf32>) dimensions = [1]
// CHECK-NEXT: %transposed = linalg.transpose ins(%arg0 : tensor<?x8xf32>) outs(%arg0 : tensor<?x8xf32>) permutation = [0, 1]
// CHECK-NEXT: return
func.func @own_bodies(%t: tensor<?x8xf32>, %sums: tensor<?xf32>, %m: memref<8xindex>) {
  %0 = linalg.generic {doc = "rows", indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
                       iterator_types = ["parallel", "reduction"]} ins(%t : tensor<?x8xf32>) outs(%sums : tensor<?xf32>) attrs = {note} {
  ^bb0(%x: f32, %sum: f32):
    %next = arith.addf %sum, %x : f32
    linalg.yield %next : f32
  } -> tensor<?xf32>
  %1 = linalg.map { arith.subf } ins(%0, %sums : tensor<?xf32>, tensor<?xf32>) outs(%sums : tensor<?xf32>)
  linalg.map outs(%m : memref<8xindex>) (%old: index) {
    %i = linalg.index 0 : index
    linalg.yield %i : index
  }
  %2 = linalg.reduce { arith.addf {fastmath = #arith.fastmath<fast>} } ins(%t : tensor<?x8xf32>) outs(%sums : tensor<?xf32>) dimensions = [1]
  %3 = linalg.broadcast ins(%sums : tensor<?xf32>) outs(%t : tensor<?x8xf32>) dimensions = [1]
  %4 = linalg.transpose ins(%t : tensor<?x8xf32>) outs(%t : tensor<?x8xf32>) permutation = [0, 1]
  return
}

// There is one op of each class of named ops, which share their syntax.
// CHECK-LABEL: @named(
// CHECK-NEXT: linalg.fill ins(%arg0 : f32) outs(%arg1 : memref<?x?xf32>)
// CHECK-NEXT: linalg.fill_rng_2d ins(%arg5, %arg5, %arg4 : f64, f64, i32) outs(%arg1 : memref<?x?xf32>)
// CHECK-NEXT: linalg.copy {cast = #linalg.type_fn<cast_unsigned>} ins(%arg2 : memref<?x?xi8>) outs(%arg1 : memref<?x?xf32>)
// CHECK-NEXT: linalg.tanh ins(%arg1 : memref<?x?xf32>) outs(%arg1 : memref<?x?xf32>)
// CHECK-NEXT: linalg.max ins(%arg1, %arg1 : memref<?x?xf32>, memref<?x?xf32>) outs(%arg1 : memref<?x?xf32>)
// CHECK-NEXT: linalg.elementwise kind=#linalg.elementwise_kind<exp> indexing_maps = [affine_map<(d0, d1) -> (d1, d0)>, affine_map<(d0, d1) -> (d0, d1)>] ins(%arg1 : memref<?x?xf32>) outs(%arg1 : memref<?x?xf32>)
// CHECK-NEXT: linalg.matmul ins(%arg1, %arg1 : memref<?x?xf32>, memref<?x?xf32>) outs(%arg1 : memref<?x?xf32>)
// CHECK-NEXT: linalg.contract indexing_maps = [affine_map<(d0, d1, d2) -> (d2, d0)>, affine_map<(d0, d1, d2) -> (d2, d1)>, affine_map<(d0, d1, d2) -> (d0, d1)>] ins(%arg1, %arg1 : memref<?x?xf32>, memref<?x?xf32>) outs(%arg1 : memref<?x?xf32>)
// CHECK-NEXT: linalg.quantized_matmul ins(%arg2, %arg2, %arg4, %arg4 : memref<?x?xi8>, memref<?x?xi8>, i32, i32) outs(%arg3 : memref<?x?xi32>)
// CHECK-NEXT: %0 = linalg.conv_1d_nwc_wcf {dilations = dense<2> : tensor<1xi64>} ins(%arg6, %arg6 : tensor<?x?x?xf32>, tensor<?x?x?xf32>) outs(%arg6 : tensor<?x?x?xf32>) -> tensor<?x?x?xf32>
// CHECK-NEXT: %1 = linalg.pooling_nwc_max {strides = dense<2> : tensor<1xi64>} ins(%arg6, %arg7 : tensor<?x?x?xf32>, tensor<2xf32>) outs(%arg6 : tensor<?x?x?xf32>) -> tensor<?x?x?xf32>
// CHECK-NEXT: return
func.func @named(%x: f32, %a: memref<?x?xf32>, %bytes: memref<?x?xi8>, %ints: memref<?x?xi32>, %n: i32, %d: f64, %image: tensor<?x?x?xf32>, %window: tensor<2xf32>) {
  linalg.fill ins(%x : f32) outs(%a : memref<?x?xf32>)
  linalg.fill_rng_2d ins(%d, %d, %n : f64, f64, i32) outs(%a : memref<?x?xf32>)
  linalg.copy {cast = #linalg.type_fn<cast_unsigned>} ins(%bytes : memref<?x?xi8>) outs(%a : memref<?x?xf32>)
  linalg.tanh ins(%a : memref<?x?xf32>) outs(%a : memref<?x?xf32>)
  linalg.max ins(%a, %a : memref<?x?xf32>, memref<?x?xf32>) outs(%a : memref<?x?xf32>)
  linalg.elementwise kind=#linalg.elementwise_kind<exp> indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (i, j)>]
      ins(%a : memref<?x?xf32>) outs(%a : memref<?x?xf32>)
  linalg.matmul ins(%a, %a : memref<?x?xf32>, memref<?x?xf32>) outs(%a : memref<?x?xf32>)
  linalg.contract indexing_maps = [affine_map<(i, j, k) -> (k, i)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>]
      ins(%a, %a : memref<?x?xf32>, memref<?x?xf32>) outs(%a : memref<?x?xf32>)
  linalg.quantized_matmul ins(%bytes, %bytes, %n, %n : memref<?x?xi8>, memref<?x?xi8>, i32, i32) outs(%ints : memref<?x?xi32>)
  %0 = linalg.conv_1d_nwc_wcf {dilations = dense<2> : tensor<1xi64>} ins(%image, %image : tensor<?x?x?xf32>, tensor<?x?x?xf32>)
      outs(%image : tensor<?x?x?xf32>) -> tensor<?x?x?xf32>
  %1 = linalg.pooling_nwc_max {strides = dense<2> : tensor<1xi64>} ins(%image, %window : tensor<?x?x?xf32>, tensor<2xf32>)
      outs(%image : tensor<?x?x?xf32>) -> tensor<?x?x?xf32>
  return
}

// CHECK-LABEL: @others(
// CHECK-NEXT: %pack = linalg.pack %arg0 padding_value(%arg2 : f32) outer_dims_perm = [1, 0] inner_dims_pos = [0, 1] inner_tiles = [4, %arg3] into %arg1 : tensor<7x6xf32> -> tensor<?x2x4x?xf32>
// CHECK-NEXT: %unpack = linalg.unpack %pack outer_dims_perm = [1, 0] inner_dims_pos = [0, 1] inner_tiles = [4, %arg3] into %arg0 : tensor<?x2x4x?xf32> -> tensor<7x6xf32>
// CHECK-NEXT: %0 = linalg.softmax dimension(1) ins(%arg0 : tensor<7x6xf32>) outs(%arg0 : tensor<7x6xf32>) -> tensor<7x6xf32>
// CHECK-NEXT: return
func.func @others(%t: tensor<7x6xf32>, %tiles: tensor<?x2x4x?xf32>, %x: f32, %n: index) {
  %0 = linalg.pack %t padding_value(%x : f32) outer_dims_perm = [1, 0] inner_dims_pos = [0, 1] inner_tiles = [4, %n]
      into %tiles : tensor<7x6xf32> -> tensor<?x2x4x?xf32>
  %1 = linalg.unpack %0 outer_dims_perm = [1, 0] inner_dims_pos = [0, 1] inner_tiles = [4, %n] into %t : tensor<?x2x4x?xf32> -> tensor<7x6xf32>
  %2 = linalg.softmax dimension(1) ins(%t : tensor<7x6xf32>) outs(%t : tensor<7x6xf32>) -> tensor<7x6xf32>
  return
}

// CHECK-LABEL: @winograd(
// CHECK-NEXT: %0 = linalg.winograd_filter_transform fmr(F_2_3) ins(%arg0 : tensor<1x3x3x1xf32>) outs(%arg1 : tensor<?x?x?x?xf32>) -> tensor<?x?x?x?xf32>
// CHECK-NEXT: %1 = linalg.winograd_input_transform fmr(F_2_3) ins(%arg1 : tensor<?x?x?x?xf32>) outs(%arg2 : tensor<4x4x?x?x?x?xf32>) -> tensor<4x4x?x?x?x?xf32>
// CHECK-NEXT: %2 = linalg.winograd_output_transform fmr(F_2_3) ins(%1 : tensor<4x4x?x?x?x?xf32>) outs(%arg1 : tensor<?x?x?x?xf32>) -> tensor<?x?x?x?xf32>
// CHECK-NEXT: return
func.func @winograd(%filter: tensor<1x3x3x1xf32>, %image: tensor<?x?x?x?xf32>, %tiles: tensor<4x4x?x?x?x?xf32>) {
  %0 = linalg.winograd_filter_transform fmr(F_2_3) ins(%filter : tensor<1x3x3x1xf32>) outs(%image : tensor<?x?x?x?xf32>) -> tensor<?x?x?x?xf32>
  %1 = linalg.winograd_input_transform fmr(F_2_3) ins(%image : tensor<?x?x?x?xf32>) outs(%tiles : tensor<4x4x?x?x?x?xf32>) -> tensor<4x4x?x?x?x?xf32>
  %2 = linalg.winograd_output_transform fmr(F_2_3) ins(%1 : tensor<4x4x?x?x?x?xf32>) outs(%image : tensor<?x?x?x?xf32>) -> tensor<?x?x?x?xf32>
  return
}
