// The ops that make tensors, and those that read and write single elements.
#ifndef TENSOR_ELEMENTS_TD
#define TENSOR_ELEMENTS_TD

include "tensor/Base.td"

def Tensor_EmptyOp : Tensor_Op<"empty", "", [Pure]>,
    Ops_Described<"tensor with no contents",
        "Has a shape, with an operand for each `?` in it, and elements that may be anything. It serves as a destination.",
        "%rows: index", "%0 = tensor.empty(%rows) : tensor<?x4xf32>"> {
  let arguments = (ins Variadic<Index>:$dynamicSizes);
  let results = (outs AnyRankedTensor:$result);
  let assemblyFormat = "`(` $dynamicSizes `)` attr-dict `:` type($result)";
  let verifier = "verify_sizes(ir, *op, op.dynamic_sizes(ir))";
  let canonicalizers = ["canonicalize::absorb_sizes"];
}

def Tensor_SplatOp : Tensor_Op<"splat", "splat", [Pure,
        TypeMatchesElementOf<"operand type matches element type of result", "aggregate", "input">]>,
    Ops_Described<"tensor of one value", "Every element is the operand. It takes a size for each `?` in its shape.",
        "%x: f32, %rows: index", "%0 = tensor.splat %x[%rows] : tensor<?x4xf32>"> {
  let arguments = (ins AnyType:$input, Variadic<Index>:$dynamicSizes);
  let results = (outs AnyRankedTensor:$aggregate);
  let assemblyFormat = "$input (`[` $dynamicSizes^ `]`)? attr-dict `:` type($aggregate)";
  let verifier = "verify_sizes(ir, *op, op.dynamic_sizes(ir))";
  let hasFolder = 1;
  let canonicalizers = ["canonicalize::absorb_sizes"];
}

def Tensor_FromElementsOp : Tensor_Op<"from_elements", "from_elements", [Pure,
        TypeMatchesElementOf<"operand types match result element type", "result", "elements">]>,
    Ops_Described<"tensor of the operands", "Takes each element, in row-major order.",
        "%a: i32, %b: i32", "%0 = tensor.from_elements %a, %b, %b, %a : tensor<2x2xi32>"> {
  let arguments = (ins Variadic<AnyType>:$elements);
  let results = (outs AnyStaticShapeTensor:$result);
  let assemblyFormat = "$elements attr-dict `:` type($result)";
  let verifier = "crate::shaped::verify_element_count(ir, *op)";
  let hasFolder = 1;
}

def Tensor_GenerateOp : Tensor_Op<"generate", "generated",
        [RecursiveMemoryEffects, SingleBlockImplicitTerminator<"tensor.yield">]>,
    Ops_Described<"tensor of computed elements",
        "The body gives the element at each index. The op takes a size for each `?` in its shape.", "%n: index",
        "%0 = tensor.generate %n {\n^bb0(%i: index):\n  tensor.yield %i : index\n} : tensor<?xindex>"> {
  let arguments = (ins Variadic<Index>:$dynamicExtents);
  let results = (outs AnyRankedTensor:$result);
  let regions = (region SizedRegion<1>:$body);
  let assemblyFormat = "$dynamicExtents $body attr-dict `:` type($result)";
  let hasVerifier = 1;
  let hasRegionVerifier = 1;
  let canonicalizers = ["canonicalize::absorb_sizes"];
}

def Tensor_YieldOp : Tensor_Op<"yield", "", [Pure, ReturnLike, Terminator, ParentOneOf<["tensor.generate", "tensor.pad"]>]>,
    Ops_Described<"end of a body that computes an element", "Gives the element.", "%x: f32",
        "%0 = tensor.generate {\n^bb0(%i: index):\n  tensor.yield %x : f32\n} : tensor<4xf32>"> {
  let arguments = (ins AnyType:$value);
  let assemblyFormat = "$value attr-dict `:` type($value)";
}

def Tensor_ExtractOp : Tensor_CheckedOp<"extract", "extracted",
        [TypeMatchesElementOf<"result type matches element type of tensor", "tensor", "result">]>,
    Ops_Described<"one element", "Takes an index for each dimension.",
        "%t: tensor<?x4xf32>, %i: index", "%0 = tensor.extract %t[%i, %i] : tensor<?x4xf32>"> {
  let arguments = (ins AnyRankedTensor:$tensor, Variadic<Index>:$indices);
  let results = (outs AnyType:$result);
  let assemblyFormat = "$tensor `[` $indices `]` attr-dict `:` type($tensor)";
  let hasFolder = 1;
  let canonicalizers = ["canonicalize::absorb_casts", "compute_element", "cast_element"];
}

def Tensor_InsertOp : Tensor_CheckedOp<"insert", "inserted", [Tensor_KeepsDestination, HasDestination<"dest">,
        TypeMatchesElementOf<"scalar type matches element type of dest", "dest", "scalar">]>,
    Ops_Described<"tensor with one element replaced", "Takes an index for each dimension.",
        "%x: f32, %t: tensor<8xf32>, %i: index", "%0 = tensor.insert %x into %t[%i] : tensor<8xf32>"> {
  let arguments = (ins AnyType:$scalar, AnyRankedTensor:$dest, Variadic<Index>:$indices);
  let results = (outs AnyRankedTensor:$result);
  let assemblyFormat = "$scalar `into` $dest `[` $indices `]` attr-dict `:` type($dest)";
  let hasFolder = 1;
  let canonicalizers = ["canonicalize::absorb_casts"];
}

defvar Tensor_Coordinates = RankedTensorOf<[AnySignlessIntegerOrIndex]>;

def Tensor_GatherOp : Tensor_CheckedOp<"gather", "gather">,
    Ops_Described<"parts at listed coordinates", [{
    The last dimension of `indices` holds a coordinate for each of `gather_dims`. For each such list the result
    has the part of the source there, in which those dimensions have size 1 or are all left out.}],
        "%t: tensor<9x4xf32>, %rows: tensor<3x1xindex>",
        "%0 = tensor.gather %t[%rows] gather_dims([0]) : (tensor<9x4xf32>, tensor<3x1xindex>) -> tensor<3x4xf32>"> {
  let arguments = (ins AnyRankedTensor:$source, Tensor_Coordinates:$indices, DenseI64ArrayAttr:$gather_dims,
                       UnitAttr:$unique);
  let results = (outs AnyRankedTensor:$result);
  let assemblyFormat = [{
    $source `[` $indices `]` `gather_dims` `(` $gather_dims `)` (`unique` $unique^)?
    attr-dict `:` functional-type(operands, results)
  }];
  let folder = "canonicalize::fold_splat(ir, *op)";
}

def Tensor_ScatterOp : Tensor_CheckedOp<"scatter", "scatter">,
    Ops_Described<"tensor with parts at listed coordinates replaced",
        "The reverse of `tensor.gather`. It must promise by `unique` that no list of coordinates stands twice.",
        "%new: tensor<3x4xf32>, %t: tensor<9x4xf32>, %rows: tensor<3x1xindex>",
        "%0 = tensor.scatter %new into %t[%rows] scatter_dims([0]) unique\n" #
        "    : (tensor<3x4xf32>, tensor<9x4xf32>, tensor<3x1xindex>) -> tensor<9x4xf32>"> {
  let arguments = (ins AnyRankedTensor:$source, AnyRankedTensor:$dest, Tensor_Coordinates:$indices,
                       DenseI64ArrayAttr:$scatter_dims, UnitAttr:$unique);
  let results = (outs AnyRankedTensor:$result);
  let assemblyFormat = [{
    $source `into` $dest `[` $indices `]` `scatter_dims` `(` $scatter_dims `)` (`unique` $unique^)?
    attr-dict `:` functional-type(operands, results)
  }];
}

#endif
