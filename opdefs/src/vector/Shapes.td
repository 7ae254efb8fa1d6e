// The ops that make vectors, and those that only move their elements.
#ifndef VECTOR_SHAPES_TD
#define VECTOR_SHAPES_TD

include "vector/Base.td"

class Vector_MoveOp<string mnemonic, string noun, string meaning, string parameters, string usage, list<Trait> traits,
                    string names = "%0 = ">
    : Vector_Op<mnemonic, noun, meaning, parameters, usage, traits # [Pure], names> {
  let hasVerifier = 1;
}

class Vector_Conversion<Type from = Vector_Any> {
  dag arguments = (ins from:$source);
  dag results = (outs Vector_Any:$result);
  string assemblyFormat = "$source attr-dict `:` type($source) `to` type($result)";
}

def Vector_BroadcastOp : Vector_MoveOp<"broadcast", "elements repeated",
    "Adds leading dimensions to a scalar or a vector, and stretches those of size 1.",
    "%row: vector<4xf32>", "%row : vector<4xf32> to vector<3x4xf32>", [Vector_KeepsElements<"source">]>,
    Vector_Conversion<AnyType> {
  let hasFolder = 1;
}

def Vector_ShapeCastOp : Vector_MoveOp<"shape_cast", "same elements in another shape", "They stay in row-major order.",
    "%v: vector<6xf32>", "%v : vector<6xf32> to vector<2x3xf32>", []>, Vector_Conversion<> {
  let hasFolder = 1;
  let canonicalizers = ["canonicalize::simplify_moves", "canonicalize::move_mask", "reshape_broadcast", "extract_directly"];
}

def Vector_BitCastOp : Vector_MoveOp<"bitcast", "same bits as other elements",
    "Only the last dimension changes its size. The first element has the lowest bits.",
    "%v: vector<2x4xi8>", "%v : vector<2x4xi8> to vector<2x1xf32>", [AllRanksMatch<["source", "result"]>]>,
    Vector_Conversion<> {
  let hasFolder = 1;
}

def Vector_TransposeOp : Vector_MoveOp<"transpose", "dimensions in another order",
    "The list names, for each dimension of the result, the operand's.",
    "%v: vector<2x3xf32>", "%v, [1, 0] : vector<2x3xf32> to vector<3x2xf32>", [Vector_KeepsElements<"vector">]> {
  let arguments = (ins Vector_Any:$vector, DenseI64ArrayAttr:$permutation);
  let results = (outs Vector_Any:$result);
  let assemblyFormat = "$vector `,` $permutation attr-dict `:` type($vector) `to` type($result)";
  let hasFolder = 1;
  let canonicalizers = ["canonicalize::simplify_moves", "canonicalize::move_mask", "permute_broadcast", "join_shape_cast"];
}

def Vector_ExtractOp : Vector_MoveOp<"extract", "element or smaller vector",
    "Takes indices for the leading dimensions. One that is out of bounds, or is -1, gives poison.",
    "%v: vector<2x3xf32>, %i: index", "%v[%i] : vector<3xf32> from vector<2x3xf32>", [Vector_KeepsElements<"source">]> {
  let arguments = (ins Vector_Any:$source, Variadic<Index>:$dynamic_position, DenseI64ArrayAttr:$static_position);
  let results = (outs AnyType:$result);
  let assemblyFormat = [{
    $source `` custom<DynamicIndexList>($dynamic_position, $static_position)
    attr-dict `:` type($result) `from` type($source)
  }];
  let hasFolder = 1;
  let canonicalizers = ["canonicalize::simplify_moves", "canonicalize::move_mask", "shrink_broadcast"];
}

def Vector_InsertOp : Vector_MoveOp<"insert", "vector with an element or a smaller vector replaced",
    "Takes indices as `vector.extract` does.", "%x: f32, %v: vector<2x3xf32>", "%x, %v [1, 2] : f32 into vector<2x3xf32>",
    [Vector_KeepsElements<"valueToStore">, AllTypesMatch<["dest", "result"]>]> {
  let arguments = (ins AnyType:$valueToStore, Vector_Any:$dest, Variadic<Index>:$dynamic_position,
                       DenseI64ArrayAttr:$static_position);
  let results = (outs Vector_Any:$result);
  let assemblyFormat = [{
    $valueToStore `,` $dest custom<DynamicIndexList>($dynamic_position, $static_position)
    attr-dict `:` type($valueToStore) `into` type($dest)
  }];
  let hasFolder = 1;
  let canonicalizers = ["canonicalize::simplify_moves", "collect_elements"];
}

def Vector_ExtractStridedSliceOp : Vector_MoveOp<"extract_strided_slice", "rectangular part of a vector",
    "The lists are about the leading dimensions. Each stride is 1.", "%v: vector<4x8xf32>",
    "%v {offsets = [1], sizes = [2], strides = [1]} : vector<4x8xf32> to vector<2x8xf32>", [Vector_KeepsElements<"source">]>,
    Vector_Conversion<> {
  let arguments = (ins Vector_Ranked:$source, I64ArrayAttr:$offsets, I64ArrayAttr:$sizes, I64ArrayAttr:$strides);
  let hasFolder = 1;
  let canonicalizers = ["canonicalize::simplify_moves", "canonicalize::move_mask", "shrink_broadcast"];
}

def Vector_InsertStridedSliceOp : Vector_MoveOp<"insert_strided_slice", "vector with a rectangular part replaced",
    "It takes an offset for each dimension of `dest`, and a stride of 1 for each of the part.",
    "%part: vector<2xf32>, %v: vector<4x8xf32>",
    "%part, %v {offsets = [1, 3], strides = [1]} : vector<2xf32> into vector<4x8xf32>",
    [Vector_KeepsElements<"valueToStore">, AllTypesMatch<["dest", "result"]>]> {
  let arguments = (ins Vector_Ranked:$valueToStore, Vector_Ranked:$dest, I64ArrayAttr:$offsets, I64ArrayAttr:$strides);
  let results = (outs Vector_Ranked:$result);
  let assemblyFormat = "$valueToStore `,` $dest attr-dict `:` type($valueToStore) `into` type($dest)";
  let hasFolder = 1;
  let canonicalizers = ["canonicalize::simplify_moves"];
}

def Vector_ShuffleOp : Vector_MoveOp<"shuffle", "choice from two vectors",
    "The list counts along the first dimension of both operands, one after the other. An entry -1 gives poison.",
    "%a: vector<2xf32>, %b: vector<3xf32>", "%a, %b [4, 0, 0] : vector<2xf32>, vector<3xf32>",
    [Vector_KeepsElements<"v1">, Vector_KeepsElements<"v2">, DeclareOpInterfaceMethods<InferTypeOpInterface>]> {
  let arguments = (ins AnyFixedVectorOfAnyRank:$v1, AnyFixedVectorOfAnyRank:$v2, DenseI64ArrayAttr:$mask);
  let results = (outs Vector_Ranked:$result);
  let assemblyFormat = "operands $mask attr-dict `:` type(operands)";
  let folder = "canonicalize::fold_moves(ir, *op)";
  let canonicalizers = ["canonicalize::simplify_moves", "interleave"];
}

def Vector_InterleaveOp : Vector_Op<"interleave", "elements of two vectors in turn", "The last dimension doubles.",
    "%a: vector<4xf32>", "%a, %a : vector<4xf32> -> vector<8xf32>", [Pure, AllTypesMatch<["lhs", "rhs"]>,
    TypesMatchWith<"type of 'result' is double the width of the inputs", "lhs", "result", "types::doubled($_ctxt, $_self)">]> {
  let arguments = (ins Vector_Any:$lhs, Vector_Any:$rhs);
  let results = (outs Vector_Ranked:$result);
  let assemblyFormat = "$lhs `,` $rhs attr-dict `:` type($lhs) `->` type($result)";
  let folder = "canonicalize::fold_moves(ir, *op)";
  let canonicalizers = ["canonicalize::simplify_moves"];
}

def Vector_DeinterleaveOp : Vector_MoveOp<"deinterleave", "even elements and odd ones", "The reverse of `vector.interleave`.",
    "%a: vector<8xf32>", "%a : vector<8xf32> -> vector<4xf32>", [AllTypesMatch<["res1", "res2"]>], "%0:2 = "> {
  let arguments = (ins Vector_Ranked:$source);
  let results = (outs Vector_Ranked:$res1, Vector_Ranked:$res2);
  let assemblyFormat = "$source attr-dict `:` type($source) `->` type($res1)";
  let folder = "canonicalize::fold_moves(ir, *op)";
}

def Vector_FromElementsOp : Vector_Op<"from_elements", "vector of the operands", "Takes each element, in row-major order.",
    "%a: f32, %b: f32", "%a, %b : vector<2xf32>",
    [Pure, TypeMatchesElementOf<"shaped type 'dest' matches 'elements' element count and types", "dest", "elements">]> {
  let arguments = (ins Variadic<AnyType>:$elements);
  let results = (outs AnyFixedVectorOfAnyRank:$dest);
  let assemblyFormat = "$elements attr-dict `:` type($dest)";
  let verifier = "crate::shaped::verify_element_count(ir, *op)";
  let hasFolder = 1;
  let canonicalizers = ["canonicalize::simplify_moves"];
}

def Vector_ToElementsOp : Vector_Op<"to_elements", "each element", "They come in row-major order.",
    "%v: vector<2xf32>", "%v : vector<2xf32>", [Pure, DeclareOpInterfaceMethods<InferTypeOpInterface>], "%0:2 = "> {
  let arguments = (ins Vector_Any:$source);
  let results = (outs Variadic<AnyType>:$elements);
  let assemblyFormat = "$source attr-dict `:` type($source)";
  let hasFolder = 1;
}

def Vector_StepOp : Vector_Op<"step", "0, 1, 2 and so on", "Each element is its own index.", "", ": vector<4xindex>", [Pure]> {
  let results = (outs VectorOfRankAndType<[1], [Index]>:$result);
  let assemblyFormat = "attr-dict `:` type($result)";
}

def Vector_VectorScaleOp : Vector_Op<"vscale", "factor of scalable sizes", "It is the same throughout a run.", "", "", [Pure]> {
  let results = (outs Index:$res);
  let assemblyFormat = "attr-dict";
  let resultName = "vscale";
}

def Vector_ScalableExtractOp : Vector_MoveOp<"scalable.extract", "part of a scalable vector",
    "The position is a multiple of the part's length.", "%v: vector<[8]xf32>", "%v[4] : vector<4xf32> from vector<[8]xf32>",
    [AllElementTypesMatch<["source", "result"]>]> {
  let arguments = (ins ScalableVectorOfRank<[1]>:$source, I64Attr:$pos);
  let results = (outs VectorOfRank<[1]>:$result);
  let assemblyFormat = "$source `[` $pos `]` attr-dict `:` type($result) `from` type($source)";
}

def Vector_ScalableInsertOp : Vector_MoveOp<"scalable.insert", "scalable vector with a part replaced",
    "The position is a multiple of the part's length.", "%part: vector<4xf32>, %v: vector<[8]xf32>",
    "%part, %v[4] : vector<4xf32> into vector<[8]xf32>",
    [AllElementTypesMatch<["valueToStore", "dest"]>, AllTypesMatch<["dest", "result"]>]> {
  let arguments = (ins VectorOfRank<[1]>:$valueToStore, ScalableVectorOfRank<[1]>:$dest, I64Attr:$pos);
  let results = (outs ScalableVectorOfRank<[1]>:$result);
  let assemblyFormat = "$valueToStore `,` $dest `[` $pos `]` attr-dict `:` type($valueToStore) `into` type($dest)";
}

#endif
