// The same memory with other indices. None of these ops moves an element.
#ifndef MEMREF_VIEWS_TD
#define MEMREF_VIEWS_TD

include "memref/Base.td"

// Each static list has an entry for each number, and marks those that the operands give.
class MemRef_SliceOp<string mnemonic, Type sourceType, Type resultType, list<Trait> traits = []>
    : MemRef_ViewLikeOp<mnemonic, [AttrSizedOperandSegments] # traits> {
  let arguments = (ins sourceType:$source,
                       Variadic<Index>:$offsets, Variadic<Index>:$sizes, Variadic<Index>:$strides,
                       DenseI64ArrayAttr:$static_offsets, DenseI64ArrayAttr:$static_sizes,
                       DenseI64ArrayAttr:$static_strides);
  let results = (outs resultType:$result);
  let hasFolder = 1;
}

def MemRef_SubViewOp : MemRef_SliceOp<"subview", AnyMemRef, AnyMemRef> {
  let summary = "rectangular part of a memref";
  let description = [{
    For each dimension it takes the first index, the number of indices, and the step between them,
    each as a number or a value. The result type has the layout that follows from these, and may
    leave out dimensions of size 1.

    ```mlir
    func.func @even_of_row(%grid: memref<6x8xf32>, %row: index)
        -> memref<4xf32, strided<[2], offset: ?>> {
      %even = memref.subview %grid[%row, 0] [1, 4] [1, 2]
          : memref<6x8xf32> to memref<4xf32, strided<[2], offset: ?>>
      return %even : memref<4xf32, strided<[2], offset: ?>>
    }
    ```
  }];
  let assemblyFormat = [{
    $source `` custom<DynamicIndexList>($offsets, $static_offsets)
    custom<DynamicIndexList>($sizes, $static_sizes)
    custom<DynamicIndexList>($strides, $static_strides)
    attr-dict `:` type($source) `to` type($result)
  }];
  let canonicalizers = ["absorb_constants", "absorb_cast", "replace_if_whole"];
}

def MemRef_ReinterpretCastOp
    : MemRef_SliceOp<"reinterpret_cast", AnyRankedOrUnrankedMemRef, AnyStridedMemRef, [MemRefsNormalizable]> {
  let summary = "buffer with a new offset, sizes and strides";
  let description = [{
    Keeps only the buffer of its operand. So, unlike in `memref.subview`, the offset counts from the
    buffer's start and the strides count elements in memory.

    ```mlir
    func.func @diagonal(%matrix: memref<5x5xf64>) -> memref<5xf64, strided<[6]>> {
      %diagonal = memref.reinterpret_cast %matrix to offset: [0], sizes: [5], strides: [6]
          : memref<5x5xf64> to memref<5xf64, strided<[6]>>
      return %diagonal : memref<5xf64, strided<[6]>>
    }
    ```
  }];
  let assemblyFormat = [{
    $source `to` `offset` `` `:` custom<DynamicIndexList>($offsets, $static_offsets)
    `,` `sizes` `` `:` custom<DynamicIndexList>($sizes, $static_sizes)
    `,` `strides` `` `:` custom<DynamicIndexList>($strides, $static_strides)
    attr-dict `:` type($source) `to` type($result)
  }];
  let canonicalizers = ["bypass_metadata", "absorb_constants"];
}

def MemRef_ExpandShapeOp : MemRef_ViewLikeOp<"expand_shape"> {
  let summary = "dimensions split into several";
  let description = [{
    For each dimension of the source, a group lists the consecutive dimensions of the result that it
    becomes. Their sizes, given by `output_shape`, multiply to its size.

    ```mlir
    func.func @pairs(%flat: memref<?xf32>, %half: index) -> memref<?x2xf32> {
      %pairs = memref.expand_shape %flat [[0, 1]] output_shape [%half, 2]
          : memref<?xf32> into memref<?x2xf32>
      return %pairs : memref<?x2xf32>
    }
    ```
  }];
  let arguments = (ins AnyStridedMemRef:$src, IndexListArrayAttr:$reassociation,
                       Variadic<Index>:$output_shape, DenseI64ArrayAttr:$static_output_shape);
  let results = (outs AnyStridedMemRef:$result);
  let assemblyFormat = [{
    $src $reassociation `output_shape` custom<DynamicIndexList>($output_shape, $static_output_shape)
    attr-dict `:` type($src) `into` type($result)
  }];
  let hasFolder = 1;
  let canonicalizers = ["join_expansion", "join_collapse", "absorb_cast"];
}

def MemRef_CollapseShapeOp : MemRef_ViewLikeOp<"collapse_shape"> {
  let summary = "dimensions merged into one";
  let description = [{
    For each dimension of the result, a group lists the consecutive dimensions of the source that it
    is made of. One stride must be able to step through all of a group's elements.

    ```mlir
    func.func @pixels(%image: memref<4x5x3xi8>) -> memref<20x3xi8> {
      %pixels = memref.collapse_shape %image [[0, 1], [2]] : memref<4x5x3xi8> into memref<20x3xi8>
      return %pixels : memref<20x3xi8>
    }
    ```
  }];
  let arguments = (ins AnyStridedMemRef:$src, IndexListArrayAttr:$reassociation);
  let results = (outs AnyStridedMemRef:$result);
  let assemblyFormat = "$src $reassociation attr-dict `:` type($src) `into` type($result)";
  let hasFolder = 1;
  let canonicalizers = ["join_collapse", "join_expansion", "absorb_cast"];
}

def MemRef_ReshapeOp : MemRef_Op<"reshape", [ViewLikeOpInterface]> {
  let summary = "contiguous memref with sizes read from another";
  let description = [{
    The number of elements stays the same. If the number of sizes is not static, the result is
    unranked.

    ```mlir
    func.func @fold(%flat: memref<24xf32>, %sizes: memref<2xindex>) -> memref<?x?xf32> {
      %matrix = memref.reshape %flat(%sizes) : (memref<24xf32>, memref<2xindex>) -> memref<?x?xf32>
      return %matrix : memref<?x?xf32>
    }
    ```
  }];
  let arguments = (ins AnyRankedOrUnrankedMemRef:$source,
      Arg<MemRefRankOf<[AnySignlessInteger, Index], [1]>, "the sizes", [MemRead]>:$shape);
  let results = (outs AnyRankedOrUnrankedMemRef:$result);
  let assemblyFormat = "$source `(` $shape `)` attr-dict `:` functional-type(operands, results)";
  let resultName = "reshape";
  let hasVerifier = 1;
}

def MemRef_TransposeOp : MemRef_ViewLikeOp<"transpose"> {
  let summary = "dimensions in another order";
  let description = [{
    Each result of the permutation names the dimension of the operand that comes to stand there.

    ```mlir
    func.func @flip(%wide: memref<2x7xf32>) -> memref<7x2xf32, strided<[1, 7]>> {
      %tall = memref.transpose %wide (i, j) -> (j, i)
          : memref<2x7xf32> to memref<7x2xf32, strided<[1, 7]>>
      return %tall : memref<7x2xf32, strided<[1, 7]>>
    }
    ```
  }];
  let arguments = (ins AnyStridedMemRef:$in, AffineMapAttr:$permutation);
  let results = (outs AnyStridedMemRef:$result);
  let assemblyFormat = [{
    $in custom<BareAffineMap>($permutation) attr-dict `:` type($in) `to` type($result)
  }];
  let hasFolder = 1;
}

def MemRef_ViewOp : MemRef_ViewLikeOp<"view"> {
  let summary = "bytes seen as a contiguous memref of any type";
  let description = [{
    The result starts so many bytes into the source. It takes a size for each `?` in its shape.

    ```mlir
    func.func @carve(%arena: memref<4096xi8>, %start: index, %rows: index) -> memref<?x4xf64> {
      %matrix = memref.view %arena[%start][%rows] : memref<4096xi8> to memref<?x4xf64>
      return %matrix : memref<?x4xf64>
    }
    ```
  }];
  let arguments = (ins MemRefRankOf<[I8], [1]>:$source, Index:$byte_shift, Variadic<Index>:$sizes);
  let results = (outs AnyMemRef:$result);
  let assemblyFormat = [{
    $source `[` $byte_shift `]` `` `[` $sizes `]` attr-dict `:` type($source) `to` type($result)
  }];
  let hasFolder = 1;
  let hasCanonicalizer = 1;
}

#endif
