// RUN: toy-opt %s --split-input-file --verify-diagnostics

func.func @f(%m: memref<4xf32>) {
  // expected-error @+1 {{expected the number of indexing_map (1) to be equal to the number of input/output operands (2)}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%m : memref<4xf32>) outs(%m : memref<4xf32>) { ^bb0(%a: f32, %b: f32): linalg.yield %a : f32 }
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @+1 {{unexpected symbols in indexing_map #0}}
  linalg.generic {indexing_maps = [affine_map<(i)[s] -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%m : memref<4xf32>) outs(%m : memref<4xf32>) { ^bb0(%a: f32, %b: f32): linalg.yield %a : f32 }
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @+1 {{expected operand #0 rank (1) to match the result rank of indexing_map (0)}}
  linalg.generic {indexing_maps = [affine_map<(i) -> ()>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%m : memref<4xf32>) outs(%m : memref<4xf32>) { ^bb0(%a: f32, %b: f32): linalg.yield %a : f32 }
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @+1 {{expected indexing_map #0 to have 2 dim(s) to match the number of loops}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel", "parallel"]}
      ins(%m : memref<4xf32>) outs(%m : memref<4xf32>) { ^bb0(%a: f32, %b: f32): linalg.yield %a : f32 }
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @+1 {{invalid indexing maps are non-invertible: ((d0) -> (d0 * 2, d0 * 2))}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i * 2)>, affine_map<(i) -> (i * 2)>], iterator_types = ["parallel"]}
      ins(%m : memref<4xf32>) outs(%m : memref<4xf32>) { ^bb0(%a: f32, %b: f32): linalg.yield %a : f32 }
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @+1 {{unexpected result less than 0 at expression #0 in (d0) -> (d0 - 1)}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i - 1)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%m : memref<4xf32>) outs(%m : memref<4xf32>) { ^bb0(%a: f32, %b: f32): linalg.yield %a : f32 }
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @+1 {{inferred input/output operand #0 has shape's dimension #0 to be greater than or equal to 5, but found 4}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i + 1)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%m : memref<4xf32>) outs(%m : memref<4xf32>) { ^bb0(%a: f32, %b: f32): linalg.yield %a : f32 }
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @+1 {{expected as many non-induction variable region arguments as the number of input/output operands}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%m : memref<4xf32>) outs(%m : memref<4xf32>) { ^bb0(%a: f32): linalg.yield %a : f32 }
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @+1 {{expected type of bb argument #0 ('i32') to match element or self type of the corresponding operand ('f32')}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%m : memref<4xf32>) outs(%m : memref<4xf32>) { ^bb0(%a: i32, %b: f32): linalg.yield %b : f32 }
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @+1 {{region #0 ('region') failed to verify constraint: region with 1 blocks}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%m : memref<4xf32>) outs(%m : memref<4xf32>) {}
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
  // expected-error @+1 {{expected number of yield values (0) to match the number of inits / outs operands of the enclosing LinalgOp (1)}}
      ins(%m : memref<4xf32>) outs(%m : memref<4xf32>) { ^bb0(%a: f32, %b: f32): linalg.yield }
  return
}

// -----

func.func @f(%m: memref<4xf32>, %n: i32) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
  // expected-error @+1 {{type of yield operand 1 ('i32') doesn't match the element type of the enclosing linalg.generic op ('f32')}}
      ins(%m : memref<4xf32>) outs(%m : memref<4xf32>) { ^bb0(%a: f32, %b: f32): linalg.yield %n : i32 }
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
  // expected-error @+1 {{expected dim (1) to be lower than the number of loops (1) of the enclosing LinalgOp}}
      ins(%m : memref<4xf32>) outs(%m : memref<4xf32>) { ^bb0(%a: f32, %b: f32): %i = linalg.index 1 : index linalg.yield %a : f32 }
  return
}

// -----

func.func @f(%u: memref<*xf32>, %m: memref<4xf32>) {
  // expected-error @+1 {{operand #0 must be ranked}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%u : memref<*xf32>) outs(%m : memref<4xf32>) { ^bb0(%a: f32, %b: f32): linalg.yield %a : f32 }
  return
}

// -----

func.func @f(%m: memref<4x4xf32>) {
  // expected-error @+1 {{Indexing_map attribute must have 3 affine maps.}}
  linalg.matmul indexing_maps = [affine_map<(i, j, k) -> (i, k)>]
      ins(%m, %m : memref<4x4xf32>, memref<4x4xf32>) outs(%m : memref<4x4xf32>)
  return
}

// -----

func.func @f(%m: memref<4x4xf32>) {
  // expected-error @+1 {{Unexpected dim expression in map result.}}
  linalg.matmul indexing_maps = [affine_map<(i, j, k) -> (i, j)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>]
      ins(%m, %m : memref<4x4xf32>, memref<4x4xf32>) outs(%m : memref<4x4xf32>)
  return
}

// -----

func.func @f(%m: memref<4x4xf32>) {
  // expected-error @+1 {{Invalid broadcast requested.}}
  linalg.matmul indexing_maps = [affine_map<(i, j, k) -> (i)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>]
      ins(%m, %m : memref<4x4xf32>, memref<4x4xf32>) outs(%m : memref<4x4xf32>)
  return
}

// -----

func.func @f(%m: memref<4x4xf32>) {
  // expected-error @+1 {{expected op with 2 inputs and 1 output}}
  linalg.contract indexing_maps = [affine_map<(i, j, k) -> (i, k)>]
      ins(%m, %m : memref<4x4xf32>, memref<4x4xf32>) outs(%m : memref<4x4xf32>)
  return
}

// -----

func.func @f(%m: memref<4x4xf32>) {
  // expected-error @+1 {{provided affine_map is not a projected permutation}}
  linalg.contract indexing_maps = [affine_map<(i, j, k) -> (i, i)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>]
      ins(%m, %m : memref<4x4xf32>, memref<4x4xf32>) outs(%m : memref<4x4xf32>)
  return
}

// -----

func.func @f(%m: memref<4x4xf32>) {
  // expected-error @+1 {{iteration space dim at index 2 is neither a contracting dim nor of parallel iteration type}}
  linalg.contract indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (i, j)>, affine_map<(i, j, k) -> (i, j)>]
      ins(%m, %m : memref<4x4xf32>, memref<4x4xf32>) outs(%m : memref<4x4xf32>)
  return
}

// -----

func.func @f(%m: memref<4x4xf32>) {
  // expected-error @+1 {{do not specify a contracting dimension}}
  linalg.contract indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>]
      ins(%m, %m : memref<4x4xf32>, memref<4x4xf32>) outs(%m : memref<4x4xf32>)
  return
}

// -----

func.func @f(%x: f32, %v: vector<4xf32>) {
  // expected-error @+1 {{expected that operand #1 is a tensor or a memref}}
  linalg.copy ins(%v : vector<4xf32>) outs(%v : vector<4xf32>)
  return
}

// -----

func.func @f(%t: tensor<4xf32>) {
  // expected-error @+1 {{expected the number of tensor results (0) to be equal to the number of output tensors (1)}}
  linalg.exp ins(%t : tensor<4xf32>) outs(%t : tensor<4xf32>)
  return
}

// -----

func.func @f(%t: tensor<4xf32>) {
  // expected-error @+1 {{expected type of operand #1 ('tensor<4xf32>') to match type of corresponding result ('tensor<?xf32>')}}
  %0 = linalg.exp ins(%t : tensor<4xf32>) outs(%t : tensor<4xf32>) -> tensor<?xf32>
  return
}

// -----

func.func @f(%t: tensor<4xf32>, %m: memref<4xf32>) {
  // expected-error @+1 {{expected to have pure tensor or buffer semantics}}
  linalg.exp ins(%t : tensor<4xf32>) outs(%m : memref<4xf32>)
  return
}

// -----

func.func @f(%a: memref<4xf32>, %b: memref<5xf32>) {
  // expected-error @+1 {{inferred input/output operand #1 has shape's dimension #0 to be 4, but found 5}}
  linalg.exp ins(%a : memref<4xf32>) outs(%b : memref<5xf32>)
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @+1 {{expects 3 operands, the last as its one output, but got 2}}
  linalg.add ins(%m : memref<4xf32>) outs(%m : memref<4xf32>)
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @+1 {{number of operands and types do not match: got 2 operands and 1 types}}
  linalg.exp ins(%m, %m : memref<4xf32>) outs(%m : memref<4xf32>)
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @+1 {{region #0 ('region') failed to verify constraint: region with 1 blocks}}
  "linalg.exp"(%m, %m) <{operandSegmentSizes = array<i32: 1, 1>}> ({}) : (memref<4xf32>, memref<4xf32>) -> ()
  return
}

// -----

func.func @f(%m: memref<4xi32>) {
  // expected-error @+1 {{unsupported non numeric type}}
  linalg.exp ins(%m : memref<4xi32>) outs(%m : memref<4xi32>)
  return
}

// -----

func.func @f(%a: memref<4xi32>, %b: memref<4xf32>) {
  // expected-error @+1 {{Cannot build binary Linalg operation: expects allComplex, allFloatingPoint, or allInteger, got 'i32' and 'f32'}}
  linalg.add ins(%a, %b : memref<4xi32>, memref<4xf32>) outs(%b : memref<4xf32>)
  return
}

// -----

func.func @f(%m: memref<4xi1>) {
  // expected-error @+1 {{unsupported operation: sub with bools}}
  linalg.sub ins(%m, %m : memref<4xi1>, memref<4xi1>) outs(%m : memref<4xi1>)
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @+1 {{unsupported operation: unsigned div not on uint}}
  linalg.div_unsigned ins(%m, %m : memref<4xf32>, memref<4xf32>) outs(%m : memref<4xf32>)
  return
}

// -----

func.func @f(%m: memref<4xi32>) {
  // expected-error @+1 {{unsupported operation: powf on 'i32'}}
  linalg.powf ins(%m, %m : memref<4xi32>, memref<4xi32>) outs(%m : memref<4xi32>)
  return
}

// -----

func.func @f(%a: memref<4xf16>, %b: memref<4xbf16>) {
  // expected-error @+1 {{could not cast operand of type 'f16' to 'bf16'}}
  linalg.copy ins(%a : memref<4xf16>) outs(%b : memref<4xbf16>)
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @+1 {{expected ElementwiseKind attribute}}
  linalg.elementwise ins(%m : memref<4xf32>) outs(%m : memref<4xf32>)
  return
}

// -----

func.func @f(%x: i32, %m: memref<4xf32>) {
  // expected-error @+1 {{expected fill value type ('i32') to match output element type ('f32')}}
  linalg.fill ins(%x : i32) outs(%m : memref<4xf32>)
  return
}

// -----

func.func @f(%m: memref<?x?x?xf32>) {
  // expected-error @+1 {{unexpected loop dimension for convolution op}}
  linalg.conv_1d_nwc_wcf {strides = dense<0> : tensor<1xi64>} ins(%m, %m : memref<?x?x?xf32>, memref<?x?x?xf32>) outs(%m : memref<?x?x?xf32>)
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{expected parent op with LinalgOp interface}}
  %0 = linalg.index 0 : index
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{expected parent op with LinalgOp interface}}
  scf.execute_region { linalg.yield }
  return
}

// -----

func.func @f(%a: memref<4xf32>, %b: memref<?xf32>) {
  // expected-error @+1 {{expected shape of input (4) to match shape of output (-9223372036854775808)}}
  linalg.map { math.exp } ins(%a : memref<4xf32>) outs(%b : memref<?xf32>)
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @+1 {{'no.such_op' is unknown}}
  linalg.map { no.such_op } ins(%m : memref<4xf32>) outs(%m : memref<4xf32>)
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @+1 {{cannot have 0 outputs with 1 inputs}}
  linalg.map { math.exp } ins(%m : memref<4xf32>)
  return
}

// -----

func.func @f(%a: memref<4x4xf32>, %b: memref<f32>) {
  // expected-error @+1 {{attribute 'dimensions' failed to satisfy constraint: i64 dense array attribute should be in increasing order}}
  linalg.reduce { arith.addf } ins(%a : memref<4x4xf32>) outs(%b : memref<f32>) dimensions = [1, 0]
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{expected at least one input}}
  "linalg.reduce"() <{dimensions = array<i64>}> ({ linalg.yield }) : () -> ()
  return
}

// -----

func.func @f(%a: memref<4xf32>, %b: memref<f32>) {
  // expected-error @+1 {{expects all inputs to have the same shapes.}}
  linalg.reduce ins(%a, %b : memref<4xf32>, memref<f32>) outs(%b, %b : memref<f32>, memref<f32>) dimensions = [0]
      (%p: f32, %q: f32, %r: f32, %s: f32) { linalg.yield %p, %q : f32, f32 }
  return
}

// -----

func.func @f(%a: memref<4xf32>, %b: memref<f32>) {
  // expected-error @+1 {{dimensions for reduction should be in the range [0, 0].}}
  linalg.reduce { arith.addf } ins(%a : memref<4xf32>) outs(%b : memref<f32>) dimensions = [1]
  return
}

// -----

func.func @f(%a: memref<4xf32>) {
  // expected-error @+1 {{number of dimensions after reduction 0 doesn't match the init rank 1}}
  linalg.reduce { arith.addf } ins(%a : memref<4xf32>) outs(%a : memref<4xf32>) dimensions = [0]
  return
}

// -----

func.func @f(%a: memref<4x3xf32>, %b: memref<4xf32>) {
  // expected-error @+1 {{init dimensions [4] doesn't match input dimensions after reduction [3]}}
  linalg.reduce { arith.addf } ins(%a : memref<4x3xf32>) outs(%b : memref<4xf32>) dimensions = [0]
  return
}

// -----

func.func @f(%m: memref<4x4xf32>) {
  // expected-error @+1 {{permutation is not valid}}
  linalg.transpose ins(%m : memref<4x4xf32>) outs(%m : memref<4x4xf32>) permutation = [1, 1]
  return
}

// -----

func.func @f(%a: memref<4xf32>, %b: memref<f32>) {
  // expected-error @+1 {{input rank 1 does not match init rank 0}}
  linalg.transpose ins(%a : memref<4xf32>) outs(%b : memref<f32>) permutation = [0]
  return
}

// -----

func.func @f(%m: memref<4x4xf32>) {
  // expected-error @+1 {{size of permutation 1 does not match the argument rank 2}}
  linalg.transpose ins(%m : memref<4x4xf32>) outs(%m : memref<4x4xf32>) permutation = [0]
  return
}

// -----

func.func @f(%m: memref<4x3xf32>) {
  // expected-error @+1 {{dim(result, 0) = 4 doesn't match dim(input, permutation[0]) = 3}}
  linalg.transpose ins(%m : memref<4x3xf32>) outs(%m : memref<4x3xf32>) permutation = [1, 0]
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @+1 {{input rank plus added dimensions does not match init rank. input rank: 1, dimensions size: 1, init rank: 1}}
  linalg.broadcast ins(%m : memref<4xf32>) outs(%m : memref<4xf32>) dimensions = [0]
  return
}

// -----

func.func @f(%a: memref<f32>, %b: memref<4xf32>) {
  // expected-error @+1 {{dimension 0 is out of range. expected range: [0, 0], got: 1}}
  linalg.broadcast ins(%a : memref<f32>) outs(%b : memref<4xf32>) dimensions = [1]
  return
}

// -----

func.func @f(%a: memref<f32>, %b: memref<4x4xf32>) {
  // expected-error @+1 {{dimensions should not contain duplicates}}
  linalg.broadcast ins(%a : memref<f32>) outs(%b : memref<4x4xf32>) dimensions = [1, 1]
  return
}

// -----

func.func @f(%a: memref<3xf32>, %b: memref<4x3xf32>) {
  // expected-error @+1 {{input dim 0 should match init dim 0. input: 3, init: 4}}
  linalg.broadcast ins(%a : memref<3xf32>) outs(%b : memref<4x3xf32>) dimensions = [1]
  return
}

// -----

func.func @f(%t: tensor<8xf32>, %p: tensor<2x4xf32>) {
  // expected-error @+1 {{invalid zero tile factor}}
  %0 = linalg.pack %t inner_dims_pos = [0] inner_tiles = [0] into %p : tensor<8xf32> -> tensor<2x4xf32>
  return
}

// -----

func.func @f(%t: tensor<8xf32>, %p: tensor<2x4xf32>) {
  // expected-error @+1 {{invalid inner_dims_pos vector}}
  %0 = linalg.pack %t inner_dims_pos = [1] inner_tiles = [4] into %p : tensor<8xf32> -> tensor<2x4xf32>
  return
}

// -----

func.func @f(%t: tensor<8xf32>, %p: tensor<2x4xf32>) {
  // expected-error @+1 {{invalid outer_dims_perm vector}}
  %0 = linalg.pack %t outer_dims_perm = [1] inner_dims_pos = [0] inner_tiles = [4] into %p : tensor<8xf32> -> tensor<2x4xf32>
  return
}

// -----

func.func @f(%t: tensor<8x8xf32>) {
  // expected-error @+1 {{outer_dims_perm must be a permutation or empty}}
  %0 = linalg.pack %t outer_dims_perm = [1] inner_dims_pos = [] inner_tiles = [] into %t : tensor<8x8xf32> -> tensor<8x8xf32>
  return
}

// -----

func.func @f(%t: tensor<8xf32>, %p: tensor<2x4xf32>) {
  // expected-error @+1 {{tiling factors must equal the number of dimensions to tile}}
  %0 = linalg.pack %t inner_dims_pos = [0] inner_tiles = [] into %p : tensor<8xf32> -> tensor<2x4xf32>
  return
}

// -----

func.func @f(%t: tensor<8xf32>) {
  // expected-error @+1 {{packed rank != (unpacked rank + num tiling factors), got 1 != 2}}
  %0 = linalg.pack %t inner_dims_pos = [0] inner_tiles = [4] into %t : tensor<8xf32> -> tensor<8xf32>
  return
}

// -----

func.func @f(%t: tensor<8xf32>, %p: tensor<2x?xf32>) {
  // expected-error @+1 {{mismatch in inner tile sizes specified and shaped of tiled dimension in the packed type}}
  %0 = linalg.pack %t inner_dims_pos = [0] inner_tiles = [4] into %p : tensor<8xf32> -> tensor<2x?xf32>
  return
}

// -----

func.func @f(%t: tensor<8xf32>, %p: tensor<3x4xf32>) {
  // expected-error @+1 {{expected 'tensor<2x4xf32>' for the packed domain value, got 'tensor<3x4xf32>'}}
  %0 = linalg.unpack %p inner_dims_pos = [0] inner_tiles = [4] into %t : tensor<3x4xf32> -> tensor<8xf32>
  return
}

// -----

func.func @f(%t: tensor<7xf32>, %p: tensor<2x4xf32>) {
  // expected-error @+1 {{invalid tile factor or output size provided. Only full tiles are supported when padding_value is not set}}
  %0 = linalg.pack %t inner_dims_pos = [0] inner_tiles = [4] into %p : tensor<7xf32> -> tensor<2x4xf32>
  return
}

// -----

func.func @f(%t: tensor<7xf32>, %p: tensor<2x4xf32>, %x: i32) {
  // expected-error @+1 {{expected padding_value has 'f32' but got: 'i32'}}
  %0 = linalg.pack %t padding_value(%x : i32) inner_dims_pos = [0] inner_tiles = [4] into %p : tensor<7xf32> -> tensor<2x4xf32>
  return
}

// -----

func.func @f(%a: memref<4xf32>, %b: memref<5xf32>) {
  // expected-error @+1 {{incompatible output shape}}
  linalg.softmax dimension(0) ins(%a : memref<4xf32>) outs(%b : memref<5xf32>)
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @+1 {{incorrect dimension specified}}
  linalg.softmax dimension(1) ins(%m : memref<4xf32>) outs(%m : memref<4xf32>)
  return
}

// -----

func.func @f(%t: tensor<1x2x3x1xf32>) {
  // expected-error @+1 {{expect filter height either equals to r or 1}}
  %0 = linalg.winograd_filter_transform fmr(F_2_3) ins(%t : tensor<1x2x3x1xf32>) outs(%t : tensor<1x2x3x1xf32>) -> tensor<1x2x3x1xf32>
  return
}

// -----

func.func @f(%t: tensor<1x3x2x1xf32>) {
  // expected-error @+1 {{expect filter width either equals to r or 1}}
  %0 = linalg.winograd_filter_transform fmr(F_2_3) ins(%t : tensor<1x3x2x1xf32>) outs(%t : tensor<1x3x2x1xf32>) -> tensor<1x3x2x1xf32>
  return
}

// -----

func.func @f(%t: tensor<1x1x1x1xf32>) {
  // expected-error @+1 {{expect either filter height or width equals to r}}
  %0 = linalg.winograd_filter_transform fmr(F_2_3) ins(%t : tensor<1x1x1x1xf32>) outs(%t : tensor<1x1x1x1xf32>) -> tensor<1x1x1x1xf32>
  return
}

// -----

func.func @f(%t: tensor<1x6x6x1xf32>, %p: tensor<4x4x3x3x1x1xf32>) {
  // expected-error @+1 {{the output shape is not expected}}
  %0 = linalg.winograd_input_transform fmr(F_2_3) ins(%t : tensor<1x6x6x1xf32>) outs(%p : tensor<4x4x3x3x1x1xf32>) -> tensor<4x4x3x3x1x1xf32>
  return
}

// -----

func.func @f(%t: tensor<1x6x6x1xf32>, %p: tensor<5x4x3x3x1x1xf32>) {
  // expected-error @+1 {{expect input height equals to input tile size}}
  %0 = linalg.winograd_output_transform fmr(F_2_3) ins(%p : tensor<5x4x3x3x1x1xf32>) outs(%t : tensor<1x6x6x1xf32>) -> tensor<1x6x6x1xf32>
  return
}

// -----

func.func @f(%a: memref<2xf32>, %b: memref<9223372036854775807xf32>) {
  // expected-error @+1 {{expression #0 in (d0, d1) -> (d0 + d1) overflows or divides by zero}}
  linalg.conv_1d ins(%a, %b : memref<2xf32>, memref<9223372036854775807xf32>) outs(%b : memref<9223372036854775807xf32>)
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @+1 {{'indexing_maps' do not specify a contracting dimension}}
  linalg.contract indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>] ins(%m, %m : memref<4xf32>, memref<4xf32>) outs(%m : memref<4xf32>)
  return
}

// -----

func.func @f(%x: f32, %m: memref<4xf32>) {
  // expected-error @+1 {{expected op with 1 input and 1 output}}
  "linalg.fill"(%x, %m) <{operandSegmentSizes = array<i32: 2, 0>}> ({
  ^bb0(%in: f32, %old: f32):
    linalg.yield
  }) : (f32, memref<4xf32>) -> ()
  return
}

// -----

func.func @f(%t: tensor<4xf32>) {
  // expected-error @+1 {{'linalg.pack' op failed to verify that result type matches type of dest}}
  %0 = "linalg.pack"(%t, %t) <{inner_dims_pos = array<i64>, static_inner_tiles = array<i64>, operandSegmentSizes = array<i32: 1, 1, 0, 0>}> : (tensor<4xf32>, tensor<4xf32>) -> tensor<?xf32>
  return
}
