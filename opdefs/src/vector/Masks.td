// The ops that make masks, and the one that applies a mask to another op.
#ifndef VECTOR_MASKS_TD
#define VECTOR_MASKS_TD

include "vector/Base.td"

def Vector_ConstantMaskOp : Vector_Op<"constant_mask", "mask with a fixed corner set",
    "An element is set if each of its indices is below the number for that dimension.", "", "[2, 3] : vector<4x4xi1>", [Pure]> {
  let arguments = (ins DenseI64ArrayAttr:$mask_dim_sizes);
  let results = (outs VectorOfAnyRankOf<[I1]>:$result);
  let assemblyFormat = "$mask_dim_sizes attr-dict `:` type($result)";
  let hasVerifier = 1;
  let hasFolder = 1;
}

def Vector_CreateMaskOp : Vector_Op<"create_mask", "mask with a corner set",
    "As `vector.constant_mask`, with operands. They may be negative, or too large.", "%n: index", "%n : vector<4xi1>", [Pure]> {
  let arguments = (ins Variadic<Index>:$bounds);
  let results = (outs VectorOfAnyRankOf<[I1]>:$result);
  let assemblyFormat = "$bounds attr-dict `:` type($result)";
  let hasVerifier = 1;
  let canonicalizers = ["absorb_constants"];
}

def Vector_MaskOp : Vector_Op<"mask", "one op on some lanes only", [{
    Holds a transfer, a gather, a reduction or a product, which does only those steps for which the mask is set. Elements
    that are not read come from `passthru`, if there is one.}], "%v: vector<4xf32>, %mask: vector<4xi1>",
    "%mask { vector.reduction <add>, %v : vector<4xf32> into f32 } : vector<4xi1> -> f32",
    [SingleBlockImplicitTerminator<"vector.yield">, RecursiveMemoryEffects, NoRegionArguments, MasksOps,
     DeclareOpInterfaceMethods<BufferizableOpInterface>]> {
  let arguments = (ins Vector_Mask:$mask, Optional<AnyType>:$passthru);
  let results = (outs Variadic<AnyType>:$results);
  let regions = (region SizedRegion<1>:$maskRegion);
  let hasCustomAssemblyFormat = 1;
  let hasRegionVerifier = 1;
  let canonicalizers = ["unmask", "canonicalize::reduce_one_element"];
}

def Vector_YieldOp : Op<Vector_Dialect, "yield", [Pure, ReturnLike, Terminator]>,
    Ops_Described<"end of `vector.mask`", "Gives its results. It is written only if no op is masked.",
        "%v: vector<4xf32>, %mask: vector<4xi1>",
        "%0 = vector.mask %mask { vector.yield %v : vector<4xf32> } : vector<4xi1> -> vector<4xf32>"> {
  let arguments = (ins Variadic<AnyType>:$values);
  let assemblyFormat = "attr-dict ($values^ `:` type($values))?";
}

#endif
