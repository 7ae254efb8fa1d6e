// A dialect on tensors with no Rust: one op that declares how it bufferizes, and one named op of linalg's kind.
include "arith/Dialect.td"
include "linalg/Base.td"
include "memref/Dialect.td"

def Grid_Dialect : Dialect { let name = "grid"; }

def Grid_ClearOp : Op<Grid_Dialect, "clear", [Bufferizes<"dest", "grid.clear_buffer">, AllTypesMatch<["dest", "result"]>]> {
  let arguments = (ins 1DTensorOf<[F32]>:$dest, Index:$at);
  let results = (outs 1DTensorOf<[F32]>:$result);
  let assemblyFormat = "$dest `[` $at `]` attr-dict `:` type($dest)";
}

def Grid_ClearBufferOp : Op<Grid_Dialect, "clear_buffer"> {
  let arguments = (ins Arg<F32MemRef, "", [MemWrite]>:$dest, Index:$at);
}

def : Lowering<(Grid_ClearBufferOp $dest, $at),
               [(MemRef_StoreOp (Arith_ConstantOp (splat 0, F32)), $dest, (variadic $at))]>;

def Grid_DistanceOp : Linalg_NamedOpOf<Grid_Dialect, "distance",
    Linalg_Loops<"iK", "iK, K -> i", "add(out, abs(sub(a, b)))">>;
