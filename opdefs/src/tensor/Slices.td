// The ops that take tensors apart and put them together.
#ifndef TENSOR_SLICES_TD
#define TENSOR_SLICES_TD

include "tensor/Base.td"
include "mlir/Interfaces/ParallelCombiningOpInterface.td"

// Each static list has an entry for each dimension, and marks those that the operands give.
defvar Tensor_SliceLists = (ins Variadic<Index>:$offsets, Variadic<Index>:$sizes, Variadic<Index>:$strides,
    DenseI64ArrayAttr:$static_offsets, DenseI64ArrayAttr:$static_sizes, DenseI64ArrayAttr:$static_strides);
defvar Tensor_SliceFormat = [{
  `` custom<DynamicIndexList>($offsets, $static_offsets) custom<DynamicIndexList>($sizes, $static_sizes)
  custom<DynamicIndexList>($strides, $static_strides) attr-dict `:` type($source)
}];

def Tensor_ExtractSliceOp : Tensor_CheckedOp<"extract_slice", "extracted_slice", [AttrSizedOperandSegments]>,
    Ops_Described<"rectangular part of a tensor", [{
    For each dimension it takes the first index, the number of indices, and the step between them, each as a number
    or a value. The result may leave out dimensions of size 1.}], "%t: tensor<6x8xf32>, %row: index",
        "%0 = tensor.extract_slice %t[%row, 0] [1, 4] [1, 2] : tensor<6x8xf32> to tensor<4xf32>"> {
  let arguments = !con((ins AnyRankedTensor:$source), Tensor_SliceLists);
  let results = (outs AnyRankedTensor:$result);
  let assemblyFormat = !strconcat("$source", Tensor_SliceFormat, "`to` type($result)");
  let hasFolder = 1;
  let canonicalizers = ["sharpen"];
}

class Tensor_SliceInsertion {
  dag arguments = !con((ins AnyRankedTensor:$source, AnyRankedTensor:$dest), Tensor_SliceLists);
  string assemblyFormat = !strconcat("$source `into` $dest", Tensor_SliceFormat, "`into` type($dest)");
}

def Tensor_InsertSliceOp
    : Tensor_CheckedOp<"insert_slice", "inserted_slice",
                       [AttrSizedOperandSegments, Tensor_KeepsDestination, HasDestination<"dest">]>,
    Tensor_SliceInsertion,
    Ops_Described<"tensor with a rectangular part replaced", "The part is given as for `tensor.extract_slice`.",
        "%part: tensor<4xf32>, %t: tensor<6x8xf32>, %row: index",
        "%0 = tensor.insert_slice %part into %t[%row, 0] [1, 4] [1, 2] : tensor<4xf32> into tensor<6x8xf32>"> {
  let results = (outs AnyRankedTensor:$result);
  let hasFolder = 1;
  let canonicalizers = ["canonicalize::sharpen_insertion"];
}

def Tensor_ParallelInsertSliceOp
    : Tensor_Op<"parallel_insert_slice", "", [AttrSizedOperandSegments, ParallelCombiningOpInterface]>,
    Tensor_SliceInsertion,
    Ops_Described<"one iteration's part of a shared tensor",
        "As `tensor.insert_slice`, into one of the `shared_outs` of the `scf.forall` that it ends.",
        "%row: tensor<8xf32>, %t: tensor<6x8xf32>",
        "%0 = scf.forall (%i) in (6) shared_outs(%out = %t) -> (tensor<6x8xf32>) {\n  scf.forall.in_parallel {\n" #
        "    tensor.parallel_insert_slice %row into %out[%i, 0] [1, 8] [1, 1] : tensor<8xf32> into tensor<6x8xf32>\n  }\n}"> {
  let hasVerifier = 1;
  let canonicalizers = ["canonicalize::sharpen_insertion"];
}

def Tensor_ConcatOp : Tensor_CheckedOp<"concat", "concat">,
    Ops_Described<"tensors side by side", "Joins the operands along one dimension. They agree in all the others.",
        "%a: tensor<2x4xf32>, %b: tensor<3x4xf32>",
        "%0 = tensor.concat dim(0) %a, %b : (tensor<2x4xf32>, tensor<3x4xf32>) -> tensor<5x4xf32>"> {
  let arguments = (ins I64Attr:$dim, Variadic<AnyRankedTensor>:$inputs);
  let results = (outs AnyRankedTensor:$result);
  let assemblyFormat = "`dim` `(` $dim `)` $inputs attr-dict `:` functional-type(operands, results)";
  let canonicalizers = ["drop_empty", "share_sizes"];
}

def Tensor_PadOp : Tensor_Op<"pad", "padded",
        [AttrSizedOperandSegments, RecursiveMemoryEffects, SingleBlockImplicitTerminator<"tensor.yield">]>,
    Ops_Described<"tensor with a border", [{
    Adds `low` elements before each dimension and `high` after it. The body gives each of them from its index in the
    result. With `nofold`, the op stays even if it adds none.}], "%t: tensor<4xf32>, %zero: f32",
        "%0 = tensor.pad %t low[1] high[2] {\n^bb0(%i: index):\n  tensor.yield %zero : f32\n} : tensor<4xf32> to tensor<7xf32>"> {
  let arguments = (ins AnyRankedTensor:$source, Variadic<Index>:$low, Variadic<Index>:$high,
                       DenseI64ArrayAttr:$static_low, DenseI64ArrayAttr:$static_high, UnitAttr:$nofold);
  let results = (outs AnyRankedTensor:$result);
  let regions = (region SizedRegion<1>:$region);
  let assemblyFormat = [{
    $source (`nofold` $nofold^)? `low` `` custom<DynamicIndexList>($low, $static_low)
    `high` `` custom<DynamicIndexList>($high, $static_high) $region attr-dict `:` type($source) `to` type($result)
  }];
  let hasVerifier = 1;
  let hasRegionVerifier = 1;
  let canonicalizers = ["erase_if_idle", "sharpen"];
}

#endif
