// Reading and writing elements.
#ifndef MEMREF_ACCESS_TD
#define MEMREF_ACCESS_TD

include "arith/Base.td"
include "memref/Base.td"

// The op has one of `$indices` for each dimension of `$memref`.
class MemRef_FullyIndexed<string message>
    : Requires<message, CPred<"op.indices(ir).len() == shape_of(ir, op.memref(ir)).len()">>;

def MemRef_LoadOp : MemRef_Op<"load", [
    IndexedAccessOpInterface, MemRefsNormalizable,
    TypeMatchesElementOf<"result type matches element type of 'memref'", "memref", "result">]> {
  let summary = "read of one element";
  let description = [{
    Gives the element at the indices, one for each dimension, which must lie within the shape.
    `nontemporal` hints that it will not be needed again soon, and `alignment` promises that its
    address is a multiple of so many bytes.

    ```mlir
    func.func @diagonal(%matrix: memref<4x4xf32>, %i: index) -> f32 {
      %element = memref.load %matrix[%i, %i] : memref<4x4xf32>
      return %element : f32
    }
    ```
  }];
  let arguments = (ins Arg<AnyMemRef, "the buffer", [MemRead]>:$memref, Variadic<Index>:$indices,
                       DefaultValuedOptionalAttr<BoolAttr, "false">:$nontemporal,
                       MemRef_Alignment:$alignment);
  let results = (outs AnyType:$result);
  let assemblyFormat = "$memref `[` $indices `]` attr-dict `:` type($memref)";
  let hasVerifier = 1;
  let folder = "bypass_casts(ir, *op, 0)";
}

def MemRef_StoreOp : MemRef_Op<"store", [
    IndexedAccessOpInterface, MemRefsNormalizable,
    TypeMatchesElementOf<"type of 'value' matches element type of 'memref'", "memref", "value">,
    MemRef_FullyIndexed<"store index operand count not equal to memref rank">]> {
  let summary = "write of one element";
  let description = [{
    Puts a value at the indices. These and the attributes are as for `memref.load`.

    ```mlir
    func.func @mark(%seen: memref<?xi1>, %node: index, %flag: i1) {
      memref.store %flag, %seen[%node] : memref<?xi1>
      return
    }
    ```
  }];
  let arguments = (ins AnyType:$value, Arg<AnyMemRef, "the buffer", [MemWrite]>:$memref,
                       Variadic<Index>:$indices,
                       DefaultValuedOptionalAttr<BoolAttr, "false">:$nontemporal,
                       MemRef_Alignment:$alignment);
  let assemblyFormat = "$value `,` $memref `[` $indices `]` attr-dict `:` type($memref)";
  let folder = "bypass_casts(ir, *op, 1)";
}

def MemRef_CopyOp : MemRef_Op<"copy", [SameOperandsElementType, SameOperandsShape]> {
  let summary = "copy of every element to another buffer";
  let description = [{
    Both have one shape and element type when the program runs. Their layouts may differ.

    ```mlir
    func.func @gather(%column: memref<6xf64, strided<[10]>>, %packed: memref<6xf64>) {
      memref.copy %column, %packed : memref<6xf64, strided<[10]>> to memref<6xf64>
      return
    }
    ```
  }];
  let arguments = (ins Arg<AnyRankedOrUnrankedMemRef, "what is read", [MemRead]>:$source,
                       Arg<AnyRankedOrUnrankedMemRef, "what is written", [MemWrite]>:$target);
  let assemblyFormat = "$source `,` $target attr-dict `:` type($source) `to` type($target)";
  let hasFolder = 1;
}

def MemRef_PrefetchOp : MemRef_Op<"prefetch", [MemRef_FullyIndexed<"too few indices">]> {
  let summary = "hint that an element will be needed";
  let description = [{
    Asks for an element to be brought into the `data` or the `instr` cache, for a `read` or a
    `write`. Locality goes from 0, for one use, to 3, for keeping it as long as possible.

    ```mlir
    func.func @warm(%samples: memref<?xf32>, %next: index) {
      memref.prefetch %samples[%next], read, locality<1>, data : memref<?xf32>
      return
    }
    ```
  }];
  // The write keeps the op from being taken for dead.
  let arguments = (ins Arg<AnyMemRef, "the buffer", [MemWrite]>:$memref, Variadic<Index>:$indices,
                       BoolAttr:$isWrite,
                       ConfinedAttr<I32Attr, [IntMinValue<0>, IntMaxValue<3>]>:$localityHint,
                       BoolAttr:$isDataCache);
  let assemblyFormat = [{
    $memref `[` $indices `]` `,`
    custom<EitherKeyword>($isWrite, "read", "write", "rw specifier has to be 'read' or 'write'") `,`
    `locality` `<` $localityHint `>` `,`
    custom<EitherKeyword>($isDataCache, "instr", "data", "cache type has to be 'data' or 'instr'")
    attr-dict `:` type($memref)
  }];
  let folder = "bypass_casts(ir, *op, 0)";
}

def MemRef_AtomicElement : AnyTypeOf<[AnySignlessInteger, AnyFloat]>;
def MemRef_AtomicBuffer
    : Arg<MemRefOf<[AnySignlessInteger, AnyFloat]>, "the buffer", [MemRead, MemWrite]>;

def MemRef_AtomicRMWOp : MemRef_Op<"atomic_rmw", [
    AllTypesMatch<["value", "result"]>,
    TypeMatchesElementOf<"value type matches element type of memref", "memref", "value">,
    MemRef_FullyIndexed<"expects the number of subscripts to be equal to memref rank">]> {
  let summary = "indivisible update of one element";
  let description = [{
    Combines an element with a value in the way that `kind` names, and stores the outcome, with no
    other thread getting in between. The result is the element as it was before.

    ```mlir
    func.func @take_ticket(%counter: memref<i32>, %step: i32) -> i32 {
      %ticket = memref.atomic_rmw addi %step, %counter[] : (i32, memref<i32>) -> i32
      return %ticket : i32
    }
    ```
  }];
  let arguments = (ins AtomicRMWKindAttr:$kind, MemRef_AtomicElement:$value,
                       MemRef_AtomicBuffer:$memref, Variadic<Index>:$indices);
  let results = (outs MemRef_AtomicElement:$result);
  let assemblyFormat = [{
    $kind $value `,` $memref `[` $indices `]` attr-dict
    `:` `(` type($value) `,` type($memref) `)` `->` type($result)
  }];
  let hasVerifier = 1;
  let folder = "bypass_casts(ir, *op, 1)";
}

def MemRef_GenericAtomicRMWOp : MemRef_Op<"generic_atomic_rmw", [
    SingleBlockImplicitTerminator<"memref.atomic_yield">,
    TypeMatchesElementOf<"result type matches element type of memref", "memref", "result">]> {
  let summary = "indivisible update of one element, by a region";
  let description = [{
    The region gets the element and yields what is to replace it. It may run several times, so it
    may have no effects. The result is the element as it was before.

    ```mlir
    func.func @square(%cells: memref<8xf32>, %i: index) -> f32 {
      %before = memref.generic_atomic_rmw %cells[%i] : memref<8xf32> {
      ^bb0(%element: f32):
        %squared = arith.mulf %element, %element : f32
        memref.atomic_yield %squared : f32
      }
      return %before : f32
    }
    ```
  }];
  let arguments = (ins MemRef_AtomicBuffer:$memref, Variadic<Index>:$indices);
  let results = (outs MemRef_AtomicElement:$result);
  let regions = (region AnyRegion:$atomic_body);
  let assemblyFormat = "$memref `[` $indices `]` `:` type($memref) $atomic_body attr-dict";
  let hasVerifier = 1;
}

def MemRef_AtomicYieldOp : MemRef_Op<"atomic_yield", [
    HasParent<"memref.generic_atomic_rmw">, Pure, ReturnLike, Terminator]> {
  let summary = "end of a `memref.generic_atomic_rmw`";
  let description = [{
    Gives the new value of the element.

    ```mlir
    func.func @swap(%cell: memref<i64>, %new: i64) -> i64 {
      %old = memref.generic_atomic_rmw %cell[] : memref<i64> {
      ^bb0(%element: i64):
        memref.atomic_yield %new : i64
      }
      return %old : i64
    }
    ```
  }];
  let arguments = (ins AnyType:$result);
  let assemblyFormat = "$result attr-dict `:` type($result)";
  let hasVerifier = 1;
}

#endif
