// What a memref knows about itself when the program runs.
#ifndef MEMREF_QUERIES_TD
#define MEMREF_QUERIES_TD

include "memref/Base.td"

def MemRef_DimOp : MemRef_Op<"dim", [
    MemRef_DimLike, NoMemoryEffect, DeclareOpInterfaceMethods<ConditionallySpeculatable>]> {
  let summary = "size of one dimension";
  let description = [{
    Dimensions count from 0. Asking for one that the memref lacks is undefined behaviour.

    ```mlir
    func.func @columns(%table: memref<?x?xi32>) -> index {
      %second = arith.constant 1 : index
      %columns = memref.dim %table, %second : memref<?x?xi32>
      return %columns : index
    }
    ```
  }];
  let arguments = (ins AnyNon0RankedOrUnrankedMemRef:$source, Index:$index);
  let results = (outs Index:$result);
  let assemblyFormat = "attr-dict $source `,` $index `:` type($source)";
  let resultName = "dim";
  let hasFolder = 1;
  let hasCanonicalizer = 1;
}

def MemRef_RankOp : MemRef_Op<"rank", [Pure]> {
  let summary = "number of dimensions";
  let description = [{
    Of use for an unranked memref, whose type does not tell.

    ```mlir
    func.func @depth(%any: memref<*xf32>) -> index {
      %rank = memref.rank %any : memref<*xf32>
      return %rank : index
    }
    ```
  }];
  let arguments = (ins AnyRankedOrUnrankedMemRef:$memref);
  let results = (outs Index);
  let assemblyFormat = "$memref attr-dict `:` type($memref)";
  let folder = "Some(Attr::index(ir, op.memref(ir).ty(ir).rank(ir)? as i64).into())";
}

def MemRef_ExtractAlignedPointerAsIndexOp : MemRef_Op<"extract_aligned_pointer_as_index", [Pure]> {
  let summary = "address of a buffer";
  let description = [{
    Gives the address from which the memref's offset counts, for passing to foreign code.

    ```mlir
    func.func @address(%bytes: memref<?xi8>) -> index {
      %address = memref.extract_aligned_pointer_as_index %bytes : memref<?xi8> -> index
      return %address : index
    }
    ```
  }];
  let arguments = (ins AnyRankedOrUnrankedMemRef:$source);
  let results = (outs Index:$aligned_pointer);
  let assemblyFormat = "$source `:` type($source) `->` type(results) attr-dict";
  let resultName = "intptr";
}

def MemRef_ExtractStridedMetadataOp : MemRef_Op<"extract_strided_metadata", [
    Pure, SameVariadicResultSize, ViewLikeOpInterface,
    DeclareOpInterfaceMethods<InferTypeOpInterface>]> {
  let summary = "buffer, offset, sizes and strides of a memref";
  let description = [{
    Takes a memref apart; `memref.reinterpret_cast` puts one together. The buffer comes as a memref
    of rank 0 at its very start.

    ```mlir
    func.func @step(%row: memref<?xf32, strided<[?], offset: ?>>) -> index {
      %buffer, %offset, %size, %stride = memref.extract_strided_metadata %row
          : memref<?xf32, strided<[?], offset: ?>> -> memref<f32>, index, index, index
      return %stride : index
    }
    ```
  }];
  let arguments = (ins AnyStridedMemRef:$source);
  let results = (outs AnyStridedMemRefOfRank<0>:$base_buffer, Index:$offset,
                      Variadic<Index>:$sizes, Variadic<Index>:$strides);
  let assemblyFormat = "$source `:` type($source) `->` type(results) attr-dict";
  let hasCanonicalizer = 1;
}

#endif
