// The ops that combine the elements of vectors.
#ifndef VECTOR_ARITHMETIC_TD
#define VECTOR_ARITHMETIC_TD

include "vector/Base.td"

defvar Vector_Adds = DefaultValuedAttr<Vector_CombiningKindAttr, "add">;

def Vector_FMAOp : Vector_Op<"fma", "fused multiplication and addition", "`lhs * rhs + acc` for each element, rounded once.",
    "%a: vector<4xf32>", "%a, %a, %a : vector<4xf32>", [Pure, AllTypesMatch<["lhs", "rhs", "acc", "result"]>, ElementwiseMappable]> {
  defvar floats = VectorOfAnyRankOf<[AnyFloat]>;
  let arguments = (ins floats:$lhs, floats:$rhs, floats:$acc);
  let results = (outs floats:$result);
  let assemblyFormat = "$lhs `,` $rhs `,` $acc attr-dict `:` type($lhs)";
}

def Vector_ReductionOp : Vector_Op<"reduction", "all elements combined",
    "Starts with `acc`, if there is one, and takes the elements in order.", "%v: vector<4xf32>",
    "<add>, %v : vector<4xf32> into f32", [Pure, Vector_KeepsElements<"vector", "dest">,
                                           OptionalTypesMatchWith<"dest and acc have the same type", "dest", "acc", "$_self">]> {
  let arguments = (ins Vector_CombiningKindAttr:$kind, Vector_Any:$vector, Optional<AnyType>:$acc, Arith_FastMath:$fastmath);
  let results = (outs AnyType:$dest);
  let assemblyFormat = "$kind `,` $vector (`,` $acc^)? (`fastmath` `` $fastmath^)? attr-dict `:` type($vector) `into` type($dest)";
  let hasVerifier = 1;
  let canonicalizers = ["canonicalize::reduce_one_element"];
}

def Vector_MultiDimReductionOp : Vector_Op<"multi_reduction", "elements combined along some dimensions",
    "`acc` has the shape that is left, and is where each result starts.", "%v: vector<3x4xf32>, %acc: vector<3xf32>",
    "<add>, %v, %acc [1] : vector<3x4xf32> to vector<3xf32>",
    [Pure, AllTypesMatch<["dest", "acc"]>, Vector_KeepsElements<"source", "dest">]> {
  let arguments = (ins Vector_CombiningKindAttr:$kind, Vector_Ranked:$source, AnyType:$acc, DenseI64ArrayAttr:$reduction_dims);
  let results = (outs AnyType:$dest);
  let assemblyFormat = "$kind `,` $source `,` $acc attr-dict $reduction_dims `:` type($source) `to` type($dest)";
  let hasVerifier = 1;
  let canonicalizers = ["canonicalize::reduce_one_element"];
}

def Vector_ScanOp : Vector_Op<"scan", "running totals along one dimension", [{
    If it is `inclusive`, each total includes the element at its place. If not, the first is `initial_value`. The second
    result is the last of the totals.}], "%v: vector<3x4xf32>, %first: vector<3xf32>",
    "<add>, %v, %first {inclusive = false, reduction_dim = 1} : vector<3x4xf32>, vector<3xf32>",
    [Pure, AllTypesMatch<["source", "dest"]>, AllTypesMatch<["initial_value", "accumulated_value"]>,
     AllElementTypesMatch<["source", "initial_value"]>], "%0:2 = "> {
  let arguments = (ins Vector_CombiningKindAttr:$kind, Vector_Ranked:$source, Vector_Any:$initial_value,
                       I64Attr:$reduction_dim, BoolAttr:$inclusive);
  let results = (outs Vector_Ranked:$dest, Vector_Any:$accumulated_value);
  let assemblyFormat = "$kind `,` $source `,` $initial_value attr-dict `:` type($source) `,` type($initial_value)";
  let hasVerifier = 1;
}

def Vector_OuterProductOp : Vector_Op<"outerproduct", "each element times each of another vector",
    "`rhs` may also be a scalar. The products are combined with `acc`, if there is one.",
    "%a: vector<3xf32>, %b: vector<4xf32>", "%a, %b : vector<3xf32>, vector<4xf32>",
    [Pure, Vector_KeepsElements<"lhs">, Vector_KeepsElements<"rhs">]> {
  let arguments = (ins Vector_Ranked:$lhs, AnyType:$rhs, Optional<Vector_Ranked>:$acc, Vector_Adds:$kind);
  let results = (outs Vector_Ranked:$result);
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
}

def Vector_ContractionOp : Vector_Op<"contract", "products combined along some dimensions", [{
    It has loops and maps as `linalg.generic` does. Each product, in the element type of `acc`, is combined with the
    element of `acc` at its place.}], "%a: vector<4xf32>, %acc: f32",
    "{indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> ()>],\n" #
    "    iterator_types = [\"reduction\"]} %a, %a, %acc : vector<4xf32>, vector<4xf32> into f32",
    [Pure, Ops_SameElements<"lhs and rhs have same element type", ["lhs", "rhs"]>, AllTypesMatch<["acc", "result"]>]> {
  let arguments = (ins Vector_Ranked:$lhs, Vector_Ranked:$rhs, AnyType:$acc, AffineMapArrayAttr:$indexing_maps,
                       TypedArrayAttrBase<Vector_IteratorTypeAttr, "Iterator type should be an enum.">:$iterator_types,
                       Vector_Adds:$kind);
  let results = (outs AnyType:$result);
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
}

#endif
