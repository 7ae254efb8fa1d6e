// Transfers that run beside the program.
#ifndef MEMREF_DMA_TD
#define MEMREF_DMA_TD

include "memref/Base.td"

def MemRef_DmaStartOp : MemRef_Op<"dma_start"> {
  let summary = "start of a transfer between two buffers";
  let description = [{
    Takes the first element of the source, the first of the target, a number of elements, and an
    element of a tag buffer by which `memref.dma_wait` tells this transfer from others. Two more
    operands, a stride and the number of elements to move per stride, make it skip through the
    slower memory.

    ```mlir
    func.func @fetch(%far: memref<512xf32>, %near: memref<64xf32, 1>, %tag: memref<i32>,
                     %from: index, %to: index, %count: index) {
      memref.dma_start %far[%from], %near[%to], %count, %tag[]
          : memref<512xf32>, memref<64xf32, 1>, memref<i32>
      return
    }
    ```
  }];
  let arguments = (ins Variadic<AnyType>:$operands);
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
  let folder = "bypass_casts(ir, *op, 0)";
}

def MemRef_DmaWaitOp : MemRef_Op<"dma_wait"> {
  let summary = "wait for a transfer to end";
  let description = [{
    Takes the tag element and the number of elements that `memref.dma_start` was given.

    ```mlir
    func.func @arrived(%tags: memref<2xi32>, %slot: index, %count: index) {
      memref.dma_wait %tags[%slot], %count : memref<2xi32>
      return
    }
    ```
  }];
  let arguments = (ins AnyMemRef:$tagMemRef, Variadic<Index>:$tagIndices, Index:$numElements);
  let assemblyFormat = [{
    $tagMemRef `[` $tagIndices `]` `,` $numElements attr-dict `:` type($tagMemRef)
  }];
  let hasVerifier = 1;
  let folder = "bypass_casts(ir, *op, 0)";
}

#endif
