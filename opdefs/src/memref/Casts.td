// The same elements at the same indices, with more or less known about them.
#ifndef MEMREF_CASTS_TD
#define MEMREF_CASTS_TD

include "memref/Base.td"

class MemRef_CastLikeOp<string mnemonic, string name, Trait speculation>
    : MemRef_AliasOp<mnemonic, [DeclareOpInterfaceMethods<CastOpInterface>, speculation]> {
  let arguments = (ins AnyRankedOrUnrankedMemRef:$source);
  let results = (outs AnyRankedOrUnrankedMemRef:$dest);
  let assemblyFormat = "$source attr-dict `:` type($source) `to` type($dest)";
  let resultName = name;
}

def MemRef_CastOp
    : MemRef_CastLikeOp<"cast", "cast", DeclareOpInterfaceMethods<ConditionallySpeculatable>> {
  let summary = "change of what a memref's type tells";
  let description = [{
    Makes sizes, strides, the offset or the rank unknown, or known. What the new type claims must be
    true when the program runs. At least one of the two types is ranked.

    ```mlir
    func.func @forget(%tile: memref<4x4xf32>) -> memref<*xf32> {
      %any_size = memref.cast %tile : memref<4x4xf32> to memref<?x?xf32>
      %any_rank = memref.cast %any_size : memref<?x?xf32> to memref<*xf32>
      return %any_rank : memref<*xf32>
    }
    ```
  }];
  let hasFolder = 1;
}

def MemRef_MemorySpaceCastOp
    : MemRef_CastLikeOp<"memory_space_cast", "memspacecast", AlwaysSpeculatable> {
  let summary = "the same memory, addressed in another space";
  let description = [{
    The two types differ in nothing but the memory space. Which spaces overlap depends on the target.

    ```mlir
    func.func @generic(%shared: memref<32xf16, 3>) -> memref<32xf16> {
      %flat = memref.memory_space_cast %shared : memref<32xf16, 3> to memref<32xf16>
      return %flat : memref<32xf16>
    }
    ```
  }];
}

// It must not run early: LLVM takes a false promise for code that is never reached.
def MemRef_AssumeAlignmentOp : MemRef_AliasOp<"assume_alignment", [SameOperandsAndResultType]> {
  let summary = "promise that a buffer is aligned";
  let description = [{
    Gives its operand, whose first element must lie at a multiple of so many bytes, a power of two.

    ```mlir
    func.func @aligned(%pixels: memref<?xi8>) -> memref<?xi8> {
      %same = memref.assume_alignment %pixels, 16 : memref<?xi8>
      return %same : memref<?xi8>
    }
    ```
  }];
  let arguments = (ins AnyMemRef:$memref, ConfinedAttr<I32Attr, [IntPositive]>:$alignment);
  let results = (outs AnyMemRef:$result);
  let assemblyFormat = "$memref `,` $alignment attr-dict `:` type($memref)";
  let resultName = "assume_align";
  let hasVerifier = 1;
}

def MemRef_DistinctObjectsOp : MemRef_AliasOp<"distinct_objects", [
    AlwaysSpeculatable, DistinctObjectsTrait, DeclareOpInterfaceMethods<InferTypeOpInterface>,
    Requires<"operand types and result types must match",
             CPred<"op.operand_types(ir) == op.result_types(ir)">>,
    Requires<"expected at least one operand", CPred<"!op.operands(ir).is_empty()">>]> {
  let summary = "promise that buffers do not overlap";
  let description = [{
    Gives its operands. No element may be accessed through two of the results.

    ```mlir
    func.func @apart(%in: memref<9xf32>, %out: memref<9xf32>) {
      %from, %to = memref.distinct_objects %in, %out : memref<9xf32>, memref<9xf32>
      memref.copy %from, %to : memref<9xf32> to memref<9xf32>
      return
    }
    ```
  }];
  let arguments = (ins Variadic<AnyMemRef>:$operands);
  let results = (outs Variadic<AnyMemRef>:$results);
  let assemblyFormat = "$operands attr-dict `:` type($operands)";
}

#endif
