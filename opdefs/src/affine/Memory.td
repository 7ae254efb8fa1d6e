// Accesses to memrefs at affine subscripts.
#ifndef AFFINE_MEMORY_TD
#define AFFINE_MEMORY_TD

include "affine/Base.td"

defvar affineSubscripts = "$memref `` custom<AffineMapOfOperands>($indices, $map)";
defvar affineStored = !strconcat("$value `,` ", affineSubscripts);

defvar Affine_Access = [AffineAccessOpInterface, InterfaceModel<IndexedAccessOpInterface, "subscripts::Access">];

// `start` is the position of the first subscript among the operands.
class Affine_MemoryOp<string mnemonic, int start, list<Trait> traits = []>
    : Affine_MapOp<mnemonic, AffineMaps<"map", start>, !listconcat(traits, [MemRefsNormalizable])> {
  let canonicalizer = "fold::simplify_map(builder, *op)";
}

class Affine_ReadOp<string mnemonic, Type type, list<Trait> traits = []>
    : Affine_MemoryOp<mnemonic, 1, !listconcat(traits, Affine_Access)> {
  let arguments = (ins Arg<AnyMemRef, "what is read", [MemRead]>:$memref, Variadic<Index>:$indices,
                       AffineMapAttr:$map);
  let results = (outs type:$result);
}

class Affine_WriteOp<string mnemonic, Type type, list<Trait> traits = []>
    : Affine_MemoryOp<mnemonic, 2, !listconcat(traits, Affine_Access)> {
  let arguments = (ins type:$value, Arg<AnyMemRef, "what is written", [MemWrite]>:$memref,
                       Variadic<Index>:$indices, AffineMapAttr:$map);
}

def AffineLoadOp : Affine_ReadOp<"load", AnyType, [
    TypeMatchesElementOf<"result type must match element type of memref", "memref", "result">]> {
  let summary = "reads an element at affine subscripts";
  let description = [{
    The subscripts are affine expressions of dimensions and of values marked with `symbol`.

    ```mlir
    func.func @read(%grid: memref<8x8xf32>, %i: index, %n: index) -> f32 {
      %x = affine.load %grid[%i floordiv 2, symbol(%n) - 1] : memref<8x8xf32>
      return %x : f32
    }
    ```
  }];
  let assemblyFormat = affineSubscripts # " attr-dict `:` type($memref)";
  let hasFolder = 1;
}

def AffineStoreOp : Affine_WriteOp<"store", AnyType, [
    TypeMatchesElementOf<"value to store must have the same type as memref element type",
                         "memref", "value">]> {
  let summary = "writes an element at affine subscripts";
  let description = [{
    The subscripts are as in `affine.load`.

    ```mlir
    func.func @write(%x: f32, %grid: memref<8x8xf32>, %i: index) {
      affine.store %x, %grid[%i, 7 - %i] : memref<8x8xf32>
      return
    }
    ```
  }];
  let assemblyFormat = affineStored # " attr-dict `:` type($memref)";
  let folder = "crate::memref::bypass_casts(ir, *op, 1)";
}

def AffineVectorLoadOp : Affine_ReadOp<"vector_load", AnyVectorOfNonZeroRank> {
  let summary = "reads a vector that starts at affine subscripts";
  let description = [{
    Reads a slice of the memref that has the vector's shape.

    ```mlir
    func.func @read(%data: memref<64xf32>, %i: index) -> vector<4xf32> {
      %v = affine.vector_load %data[%i * 4] : memref<64xf32>, vector<4xf32>
      return %v : vector<4xf32>
    }
    ```
  }];
  let assemblyFormat = affineSubscripts # " attr-dict `:` type($memref) `,` type($result)";
  let verifier = "verify::vector_access(ir, *op)";
}

def AffineVectorStoreOp : Affine_WriteOp<"vector_store", AnyVectorOfNonZeroRank> {
  let summary = "writes a vector that starts at affine subscripts";
  let description = [{
    Writes a slice of the memref that has the vector's shape.

    ```mlir
    func.func @write(%v: vector<4xf32>, %data: memref<64xf32>, %i: index) {
      affine.vector_store %v, %data[%i * 4] : memref<64xf32>, vector<4xf32>
      return
    }
    ```
  }];
  let assemblyFormat =
      affineStored # " attr-dict `:` type($memref) `,` type($value)";
  let verifier = "verify::vector_access(ir, *op)";
}

def AffinePrefetchOp : Affine_MemoryOp<"prefetch", 1> {
  let summary = "hints that an element will soon be used";
  let description = [{
    Says whether the element will be read or written, how long it should stay cached, from 0 to 3, and
    whether it is `data` or an instruction (`instr`).

    ```mlir
    func.func @ahead(%data: memref<64xf32>, %i: index) {
      affine.prefetch %data[%i + 8], read, locality<3>, data : memref<64xf32>
      return
    }
    ```
  }];
  let arguments = (ins AnyMemRef:$memref, Variadic<Index>:$indices, BoolAttr:$isWrite,
                       ConfinedAttr<I32Attr, [IntMinValue<0>, IntMaxValue<3>]>:$localityHint,
                       BoolAttr:$isDataCache, AffineMapAttr:$map);
  let assemblyFormat = affineSubscripts # [{
    `,` custom<EitherKeyword>($isWrite, "read", "write", "rw specifier has to be 'read' or 'write'")
    `,` `locality` `<` $localityHint `>`
    `,` custom<EitherKeyword>($isDataCache, "instr", "data", "cache type has to be 'data' or 'instr'")
    attr-dict `:` type($memref)
  }];
  let hasVerifier = 1;
  let folder = "crate::memref::bypass_casts(ir, *op, 0)";
}

// As in MLIR, the maps of these ops are attributes, not properties, and their operands are one list:
// each memref with its map's inputs, then the number of elements and any strides.
class Affine_DmaOp<string mnemonic, string mapNames>
    : Affine_MapOp<mnemonic, AffineMaps<mapNames, 1, 1>, [MemRefsNormalizable]> {
  let arguments = (ins Variadic<AnyType>:$operands);
  let customSyntax = "dma::SYNTAX";
  let verifier = "dma::verify(ir, *op)";
  let folder = "crate::memref::bypass_casts(ir, *op, 0)";
}

def AffineDmaStartOp : Affine_DmaOp<"dma_start", "src_map dst_map tag_map"> {
  let summary = "starts to copy elements in the background";
  let description = [{
    Takes the source, the destination, a tag to wait on and the number of elements. Two more operands
    give a stride and the number of elements to copy at each stride.

    ```mlir
    func.func @fetch(%far: memref<256xf32>, %near: memref<32xf32, 1>, %tag: memref<1xi32>,
                     %i: index, %count: index) {
      affine.dma_start %far[%i * 32], %near[0], %tag[0], %count
          : memref<256xf32>, memref<32xf32, 1>, memref<1xi32>
      return
    }
    ```
  }];
}

def AffineDmaWaitOp : Affine_DmaOp<"dma_wait", "tag_map"> {
  let summary = "waits for a background copy to end";
  let description = [{
    Takes the tag and the number of elements that `affine.dma_start` was given.

    ```mlir
    func.func @wait(%tag: memref<1xi32>, %count: index) {
      affine.dma_wait %tag[0], %count : memref<1xi32>
      return
    }
    ```
  }];
}

#endif
