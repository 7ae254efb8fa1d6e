// The ops that ask for a shape, and those that give the same elements another.
#ifndef TENSOR_SHAPES_TD
#define TENSOR_SHAPES_TD

include "memref/Base.td"
include "tensor/Base.td"

def Tensor_DimOp : Tensor_Op<"dim", "dim",
        [MemRef_DimLike, NoMemoryEffect, DeclareOpInterfaceMethods<ConditionallySpeculatable>]>,
    Ops_Described<"size of one dimension", "Dimensions count from 0. To ask for one that the tensor lacks is undefined.",
        "%t: tensor<?x?xf32>, %d: index", "%0 = tensor.dim %t, %d : tensor<?x?xf32>"> {
  let arguments = (ins AnyNon0RankedOrUnrankedTensor:$source, Index:$index);
  let results = (outs Index:$result);
  let assemblyFormat = "attr-dict $source `,` $index `:` type($source)";
  let hasFolder = 1;
  let canonicalizers = ["read_from_sizes"];
}

def Tensor_RankOp : Tensor_Op<"rank", "rank", [Pure]>,
    Ops_Described<"number of dimensions", "Of use for an unranked tensor, whose type does not tell.",
        "%t: tensor<*xf32>", "%0 = tensor.rank %t : tensor<*xf32>"> {
  let arguments = (ins AnyTensor:$tensor);
  let results = (outs Index);
  let assemblyFormat = "$tensor attr-dict `:` type($tensor)";
  let folder = "Some(Attr::index(ir, op.tensor(ir).ty(ir).rank(ir)? as i64).into())";
}

class Tensor_ConversionOp<string mnemonic, string name, Type type, list<Trait> traits>
    : Tensor_Op<mnemonic, name, traits # [DeclareOpInterfaceMethods<CastOpInterface>]> {
  let arguments = (ins type:$source);
  let results = (outs type:$dest);
  let assemblyFormat = "$source attr-dict `:` type($source) `to` type($dest)";
  let hasFolder = 1;
}

def Tensor_CastOp : Tensor_ConversionOp<"cast", "cast", AnyTensor,
        [NoMemoryEffect, DeclareOpInterfaceMethods<ConditionallySpeculatable>]>,
    Ops_Described<"same tensor with more or less of its shape in its type",
        "It is undefined if the tensor does not have the shape that the new type states.",
        "%t: tensor<2x3xf32>", "%0 = tensor.cast %t : tensor<2x3xf32> to tensor<*xf32>"> {
  let canonicalizers = ["sharpen_maker"];
}

def Tensor_BitcastOp : Tensor_ConversionOp<"bitcast", "",
        TensorOf<[AnySignlessInteger, AnyUnsignedInteger, AnySignedInteger, AnyFloat]>, [Pure]>,
    Ops_Described<"same bits as elements of another type", "The two element types have one width.",
        "%t: tensor<4xui32>", "%0 = tensor.bitcast %t : tensor<4xui32> to tensor<4xi32>">;

def Tensor_CollapseShapeOp : Tensor_Op<"collapse_shape", "collapsed", [Pure]>,
    Ops_Described<"dimensions merged into one",
        "For each dimension of the result, a group lists the consecutive dimensions of the source that it is made of.",
        "%t: tensor<4x5x3xi8>", "%0 = tensor.collapse_shape %t [[0, 1], [2]] : tensor<4x5x3xi8> into tensor<20x3xi8>"> {
  let arguments = (ins AnyRankedTensor:$src, IndexListArrayAttr:$reassociation);
  let results = (outs AnyRankedTensor:$result);
  let assemblyFormat = "$src $reassociation attr-dict `:` type($src) `into` type($result)";
  let hasVerifier = 1;
  let folder = "canonicalize::fold_reshape(ir, *op)";
  let canonicalizers = ["canonicalize::join_reshapes", "canonicalize::reshape_elements", "absorb_cast"];
}

def Tensor_ExpandShapeOp : Tensor_Op<"expand_shape", "expanded", [Pure]>,
    Ops_Described<"dimensions split into several", [{
    For each dimension of the source, a group lists the consecutive dimensions of the result that it becomes. Their
    sizes, given by `output_shape`, multiply to its size.}], "%t: tensor<?xf32>, %half: index",
        "%0 = tensor.expand_shape %t [[0, 1]] output_shape [%half, 2] : tensor<?xf32> into tensor<?x2xf32>"> {
  let arguments = (ins AnyRankedTensor:$src, IndexListArrayAttr:$reassociation,
                       Variadic<Index>:$output_shape, DenseI64ArrayAttr:$static_output_shape);
  let results = (outs AnyRankedTensor:$result);
  let assemblyFormat = [{
    $src $reassociation `output_shape` custom<DynamicIndexList>($output_shape, $static_output_shape)
    attr-dict `:` type($src) `into` type($result)
  }];
  let hasVerifier = 1;
  let folder = "canonicalize::fold_reshape(ir, *op)";
  let canonicalizers = ["canonicalize::join_reshapes", "canonicalize::reshape_elements", "absorb_cast"];
}

def Tensor_ReshapeOp : Tensor_CheckedOp<"reshape", "reshape">,
    Ops_Described<"same elements with sizes read from a tensor",
        "The number of elements stays the same. If the number of sizes is not static, the result is unranked.",
        "%t: tensor<24xf32>, %sizes: tensor<2xindex>",
        "%0 = tensor.reshape %t(%sizes) : (tensor<24xf32>, tensor<2xindex>) -> tensor<?x?xf32>"> {
  let arguments = (ins AnyTensor:$source, TensorRankOf<[AnySignlessInteger, Index], [1]>:$shape);
  let results = (outs AnyTensor:$result);
  let assemblyFormat = "$source `(` $shape `)` attr-dict `:` functional-type(operands, results)";
  let hasFolder = 1;
}

#endif
