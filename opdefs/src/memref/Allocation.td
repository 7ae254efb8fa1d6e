// Where buffers come from, and where they go.
#ifndef MEMREF_ALLOCATION_TD
#define MEMREF_ALLOCATION_TD

include "memref/Base.td"

class MemRef_AllocLikeOp<string mnemonic, Resource resource>
    : MemRef_Op<mnemonic, [AttrSizedOperandSegments]> {
  let arguments = (ins Variadic<Index>:$dynamicSizes, Variadic<Index>:$symbolOperands,
                       MemRef_Alignment:$alignment);
  let results = (outs Res<AnyMemRef, "the new buffer", [MemAlloc<resource>]>:$memref);
  let assemblyFormat = [{
    `(` $dynamicSizes `)` (`` `[` $symbolOperands^ `]`)? attr-dict `:` type($memref)
  }];
  let resultName = mnemonic;
  let hasVerifier = 1;
  let canonicalizer = "simplify_allocation(builder, *op)";
}

def MemRef_AllocOp : MemRef_AllocLikeOp<"alloc", DefaultResource> {
  let summary = "new buffer on the heap";
  let description = [{
    Makes a buffer whose elements are undefined, and which lives until `memref.dealloc`. It takes a
    size for each `?` in the shape and, in square brackets, a value for each symbol of the layout.
    `alignment` is in bytes.

    ```mlir
    func.func @rows(%count: index) -> memref<?x3xf32> {
      %points = memref.alloc(%count) {alignment = 32} : memref<?x3xf32>
      return %points : memref<?x3xf32>
    }
    ```
  }];
}

def MemRef_AllocaOp : MemRef_AllocLikeOp<"alloca", AutomaticAllocationScopeResource> {
  let summary = "new buffer on the stack";
  let description = [{
    Like `memref.alloc`, but the buffer is given back when control leaves the nearest op around it
    that is an allocation scope, such as a function or `memref.alloca_scope`.

    ```mlir
    func.func @keep(%x: i32) {
      %cell = memref.alloca() : memref<i32>
      memref.store %x, %cell[] : memref<i32>
      return
    }
    ```
  }];
}

def MemRef_ReallocOp : MemRef_Op<"realloc"> {
  let summary = "one-dimensional buffer of another size";
  let description = [{
    Gives a buffer of the new size that starts with the elements of the old one, as many as fit.
    The old one must come from `memref.alloc` or `memref.realloc`, and may not be used again. The
    size is an operand if the result type does not tell it.

    ```mlir
    func.func @grow(%stack: memref<8xi64>, %capacity: index) -> memref<?xi64> {
      %larger = memref.realloc %stack(%capacity) : memref<8xi64> to memref<?xi64>
      return %larger : memref<?xi64>
    }
    ```
  }];
  let arguments = (ins Arg<MemRefRankOf<[AnyType], [1]>, "the old buffer", [MemRead, MemFree]>:$source,
                       Optional<Index>:$dynamicResultSize, MemRef_Alignment:$alignment);
  let results = (outs Res<MemRefRankOf<[AnyType], [1]>, "the new buffer", [MemAlloc, MemWrite]>);
  let assemblyFormat = [{
    $source (`(` $dynamicResultSize^ `)`)? attr-dict `:` type($source) `to` type(results)
  }];
  let hasVerifier = 1;
  let canonicalizer = "erase_if_never_read(builder, *op)";
}

def MemRef_DeallocOp : MemRef_Op<"dealloc", [MemRefsNormalizable]> {
  let summary = "end of a heap buffer's life";
  let description = [{
    Frees a buffer that `memref.alloc` made. Neither it nor a view of it may be accessed afterwards.

    ```mlir
    func.func @release(%scratch: memref<?xf64>) {
      memref.dealloc %scratch : memref<?xf64>
      return
    }
    ```
  }];
  let arguments = (ins Arg<AnyRankedOrUnrankedMemRef, "the buffer", [MemFree]>:$memref);
  let assemblyFormat = "$memref attr-dict `:` type($memref)";
  let folder = "bypass_casts(ir, *op, 0)";
}

def MemRef_AllocaScopeOp : MemRef_Op<"alloca_scope", [
    AutomaticAllocationScope, NoRegionArguments, RecursiveMemoryEffects, RunsOneRegion,
    SingleBlockImplicitTerminator<"memref.alloca_scope.return">]> {
  let summary = "region whose stack buffers end with it";
  let description = [{
    Runs its block once, and then gives back the stack memory that was allocated in it. In a loop,
    that keeps the stack from growing with each iteration.

    ```mlir
    func.func @through_memory(%x: f32) -> f32 {
      %same = memref.alloca_scope -> (f32) {
        %cell = memref.alloca() : memref<f32>
        memref.store %x, %cell[] : memref<f32>
        %read = memref.load %cell[] : memref<f32>
        memref.alloca_scope.return %read : f32
      }
      return %same : f32
    }
    ```
  }];
  let results = (outs Variadic<AnyType>:$results);
  let regions = (region SizedRegion<1>:$bodyRegion);
  let assemblyFormat = "custom<ScopeResults>(type($results)) $bodyRegion attr-dict";
  let hasCanonicalizer = 1;
}

def MemRef_AllocaScopeReturnOp : MemRef_Op<"alloca_scope.return", [
    HasParent<"memref.alloca_scope">, Pure, ReturnLike, Terminator]> {
  let summary = "end of a `memref.alloca_scope`";
  let description = [{
    Gives the scope its results. It may be left out if there are none.

    ```mlir
    func.func @pass(%n: index) -> index {
      %same = memref.alloca_scope -> (index) {
        memref.alloca_scope.return %n : index
      }
      return %same : index
    }
    ```
  }];
  let arguments = (ins Variadic<AnyType>:$results);
  let assemblyFormat = "attr-dict ($results^ `:` type($results))?";
}

def MemRef_GlobalOp : MemRef_Op<"global", [Symbol]> {
  let summary = "buffer that lives as long as the program";
  let description = [{
    Names a buffer of a static shape. It starts with the given elements, or is `uninitialized`;
    with neither, it is defined in another module. A `constant` one may not be written.

    ```mlir
    memref.global "private" constant @primes : memref<4xi32> = dense<[2, 3, 5, 7]>
    memref.global @histogram : memref<256xi64> = uninitialized {alignment = 64}
    memref.global @elsewhere : memref<f32>
    ```
  }];
  let arguments = (ins SymbolNameAttr:$sym_name, OptionalAttr<StrAttr>:$sym_visibility,
                       HeldTypeAttr<IsMemRefTypePred, "memref type attribute">:$type,
                       OptionalAttr<AnyAttr>:$initial_value, UnitAttr:$constant,
                       MemRef_Alignment:$alignment);
  let assemblyFormat = [{
    ($sym_visibility^)? (`constant` $constant^)? $sym_name `:`
    custom<TypeAndInitialValue>($type, $initial_value) attr-dict
  }];
  let hasVerifier = 1;
}

def MemRef_GetGlobalOp : MemRef_Op<"get_global", [
    Pure,
    RefersTo<"name", "memref.global", "type", "'${name}' does not reference a valid global memref",
             "result type '${result}' does not match type '${symbol}' of the global memref @${name}">]> {
  let summary = "reference to a global buffer";
  let description = [{
    Gives the buffer of a `memref.global`, in that global's type.

    ```mlir
    memref.global @calls : memref<i64> = dense<0>
    func.func @calls_so_far() -> i64 {
      %cell = memref.get_global @calls : memref<i64>
      %count = memref.load %cell[] : memref<i64>
      return %count : i64
    }
    ```
  }];
  let arguments = (ins FlatSymbolRefAttr:$name);
  let results = (outs AnyStaticShapeMemRef:$result);
  let assemblyFormat = "$name `:` type($result) attr-dict";
}

#endif
