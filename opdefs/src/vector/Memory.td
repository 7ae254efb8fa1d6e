// The ops that move vectors to and from buffers and tensors, and the one that prints them.
#ifndef VECTOR_MEMORY_TD
#define VECTOR_MEMORY_TD

include "vector/Base.td"
include "mlir/Interfaces/ViewLikeInterface.td"

defvar Vector_Alignment = OptionalAttr<IntValidAlignment<I64Attr>>;
defvar Vector_Source = (ins Arg<AnyMemRef, "", [MemRead]>:$base, Variadic<Index>:$indices);
defvar Vector_Target = (ins Arg<AnyMemRef, "", [MemWrite]>:$base, Variadic<Index>:$indices);
defvar Vector_Hints = (ins DefaultValuedOptionalAttr<BoolAttr, "false">:$nontemporal, Vector_Alignment:$alignment);

class Vector_AccessOp<string mnemonic, string noun, string meaning, string usage, list<Trait> traits, string names>
    : Vector_Op<mnemonic, noun, meaning, "%m: memref<?xf32>, %i: index, %v: vector<4xf32>, %mask: vector<4xi1>",
                usage, traits, names> {
  let verifier = "memory::verify_access(ir, *op)";
  let folder = "crate::memref::bypass_casts(ir, *op, 0)";
}

def Vector_LoadOp : Vector_AccessOp<"load", "vector from a buffer",
    "Reads a block that starts at the indices and lies along the last dimensions. It must be in bounds.",
    "%m[%i] : memref<?xf32>, vector<4xf32>", [IndexedAccessOpInterface], "%0 = "> {
  let arguments = !con(Vector_Source, Vector_Hints);
  let results = (outs Vector_Any:$result);
  let assemblyFormat = "$base `[` $indices `]` attr-dict `:` type($base) `,` type($result)";
}

def Vector_StoreOp : Vector_AccessOp<"store", "vector to a buffer", "The reverse of `vector.load`.",
    "%v, %m[%i] : memref<?xf32>, vector<4xf32>", [IndexedAccessOpInterface], ""> {
  let arguments = !con((ins Vector_Any:$valueToStore), Vector_Target, Vector_Hints);
  let assemblyFormat = "$valueToStore `,` $base `[` $indices `]` attr-dict `:` type($base) `,` type($valueToStore)";
}

class Vector_PartialLoadOp<string mnemonic, string noun, string meaning, list<Trait> traits = []>
    : Vector_AccessOp<mnemonic, noun, meaning # " The other lanes come from `pass_thru`.",
          "%m[%i], %mask, %v : memref<?xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>", traits, "%0 = "> {
  let arguments = !con(Vector_Source, (ins Vector_Mask:$mask, Vector_Ranked:$pass_thru, Vector_Alignment:$alignment));
  let results = (outs Vector_Ranked:$result);
  let assemblyFormat = [{
    $base `[` $indices `]` `,` $mask `,` $pass_thru
    attr-dict `:` type($base) `,` type($mask) `,` type($pass_thru) `into` type($result)
  }];
  let canonicalizers = ["canonicalize::simplify_access"];
}

class Vector_PartialStoreOp<string mnemonic, string noun, string meaning, list<Trait> traits = []>
    : Vector_AccessOp<mnemonic, noun, meaning, "%m[%i], %mask, %v : memref<?xf32>, vector<4xi1>, vector<4xf32>",
                      traits, ""> {
  let arguments = !con(Vector_Target, (ins Vector_Mask:$mask, Vector_Ranked:$valueToStore, Vector_Alignment:$alignment));
  let assemblyFormat = [{
    $base `[` $indices `]` `,` $mask `,` $valueToStore attr-dict `:` type($base) `,` type($mask) `,` type($valueToStore)
  }];
  let canonicalizers = ["canonicalize::simplify_access"];
}

def Vector_MaskedLoadOp : Vector_PartialLoadOp<"maskedload", "some lanes from a buffer", "Reads only where the mask is set.",
                                               [IndexedAccessOpInterface]>;
def Vector_MaskedStoreOp : Vector_PartialStoreOp<"maskedstore", "some lanes to a buffer", "Writes only where the mask is set.",
                                                 [IndexedAccessOpInterface]>;
def Vector_ExpandLoadOp : Vector_PartialLoadOp<"expandload", "consecutive elements into some lanes",
                                               "Reads the next element for each lane that is set.">;
def Vector_CompressStoreOp : Vector_PartialStoreOp<"compressstore", "some lanes to consecutive elements",
                                                   "Writes each lane that is set to the next element.">;

// An op whose `base` is a memref or a tensor. It writes if it has a `valueToStore`.
defvar Vector_OnEither = [InterfaceModel<MemoryEffectsOpInterface, "memory::Access">,
                          InterfaceModel<BufferizableOpInterface, "memory::Access">];

defvar Vector_Places = (ins AnyTypeOf<[AnyRankedTensor, AnyMemRef]>:$base, Variadic<Index>:$offsets,
                            VectorOfNonZeroRankOf<[AnyInteger, Index]>:$indices, Vector_Mask:$mask);

class Vector_IndirectOp<string mnemonic, string noun, string meaning, string types, string names>
    : Vector_Op<mnemonic, noun, meaning,
                "%m: memref<?xf32>, %i: index, %places: vector<4xi32>, %v: vector<4xf32>, %mask: vector<4xi1>",
                "%m[%i] [%places], %mask, %v\n    : memref<?xf32>, vector<4xi32>, vector<4xi1>, " # types, Vector_OnEither, names> {
  let verifier = "memory::verify_access(ir, *op)";
  let canonicalizers = ["canonicalize::simplify_access"];
}

def Vector_GatherOp : Vector_IndirectOp<"gather", "elements from many places",
    "For each lane that is set, reads the element so many places after the one at `offsets`.",
    "vector<4xf32> into vector<4xf32>", "%0 = "> {
  let arguments = !con(Vector_Places, (ins Vector_Ranked:$pass_thru, Vector_Alignment:$alignment));
  let results = (outs Vector_Ranked:$result);
  let assemblyFormat = [{
    $base `[` $offsets `]` `[` $indices `]` `,` $mask `,` $pass_thru
    attr-dict `:` type($base) `,` type($indices) `,` type($mask) `,` type($pass_thru) `into` type($result)
  }];
}

def Vector_ScatterOp : Vector_IndirectOp<"scatter", "elements to many places",
    "The reverse of `vector.gather`. Of two lanes with one place, the later wins.", "vector<4xf32>", ""> {
  let arguments = !con(Vector_Places, (ins Vector_Ranked:$valueToStore, Vector_Alignment:$alignment));
  let results = (outs Optional<AnyRankedTensor>:$result);
  let assemblyFormat = [{
    $base `[` $offsets `]` `[` $indices `]` `,` $mask `,` $valueToStore
    attr-dict `:` type($base) `,` type($indices) `,` type($mask) `,` type($valueToStore) (`->` type($result)^)?
  }];
}

class Vector_TransferOp<string mnemonic, string noun, string meaning, string usage, string names,
                        list<Trait> traits = []>
    : Vector_Op<mnemonic, noun, meaning, "%m: memref<?x?xf32>, %i: index, %zero: f32, %v: vector<4xf32>", usage,
                Vector_OnEither # traits # [AttrSizedOperandSegments, InterfaceModel<IndexedAccessOpInterface, "Transfer">],
                names> {
  let customSyntax = "syntax::TRANSFER_SYNTAX";
  let verifier = "transfer::verify(ir, *op)";
  let folder = "canonicalize::fold_transfer(ir, *op)";
  let canonicalizers = ["canonicalize::simplify_transfer"];
}

def Vector_TransferReadOp : Vector_TransferOp<"transfer_read", "vector from a buffer or a tensor", [{
    `permutation_map` names the dimension that each of the vector's lies along, or is 0 where the elements repeat; by
    default they are the last ones. Lanes that are masked, or lie past the end, get `padding`. `in_bounds` promises,
    for a dimension of the vector, that none lies past the end.}], "%m[%i, %i], %zero : memref<?x?xf32>, vector<4xf32>", "%0 = "> {
  let arguments = (ins AnyShaped:$base, Variadic<Index>:$indices, AffineMapAttr:$permutation_map, AnyType:$padding,
                       Optional<Vector_Mask>:$mask, BoolArrayAttr:$in_bounds);
  let results = (outs Vector_Any:$vector);
}

def Vector_TransferWriteOp : Vector_TransferOp<"transfer_write", "vector to a buffer or a tensor",
    "The reverse of `vector.transfer_read`. Lanes that are masked, or lie past the end, are not written.",
    "%v, %m[%i, %i] : vector<4xf32>, memref<?x?xf32>", "", [HasDestination<"base">]> {
  let arguments = (ins Vector_Any:$valueToStore, AnyShaped:$base, Variadic<Index>:$indices,
                       AffineMapAttr:$permutation_map, Optional<Vector_Mask>:$mask, BoolArrayAttr:$in_bounds);
  let results = (outs Optional<AnyRankedTensor>:$result);
}

def Vector_TypeCastOp : Vector_Op<"type_cast", "buffer seen as one of vectors", "The last dimensions become the vector's.",
    "%m: memref<2x4xf32>", "%m : memref<2x4xf32> to memref<vector<2x4xf32>>", [Pure, ViewLikeOpInterface]> {
  let arguments = (ins AnyStaticShapeMemRef:$memref);
  let results = (outs AnyMemRef:$result);
  let assemblyFormat = "$memref attr-dict `:` type($memref) `to` type($result)";
  let hasVerifier = 1;
}

def Vector_PrintOp : Vector_Op<"print", "output of a number, a vector or a text",
    "A vector is written as in `( 1, 2 )`. The punctuation follows, and is a new line by default.",
    "%v: vector<4xf32>", "%v : vector<4xf32>", [MemoryEffects<[MemWrite]>], ""> {
  let arguments = (ins Optional<AnyTypeOf<[Vector_Any, AnyInteger, Index, AnyFloat]>>:$source,
                       DefaultValuedAttr<Vector_PrintPunctuationAttr, "newline">:$punctuation,
                       OptionalAttr<StrAttr>:$stringLiteral);
  let assemblyFormat = [{
    ($source^ `:` type($source))? oilist(`str` $stringLiteral | `punctuation` $punctuation) attr-dict
  }];
  let hasVerifier = 1;
}

#endif
