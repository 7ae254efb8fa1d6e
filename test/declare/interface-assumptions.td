// A loaded op is held to what its interfaces assume.
// RUN: sed -n 's|^// IR: ||p' %s | toy-opt --load-dialect=%s --split-input-file --verify-diagnostics --affine-scalrep
include "affine/Base.td"

def Grid_Dialect : Dialect { let name = "grid"; }
def Grid_PeekOp : Op<Grid_Dialect, "peek", [AffineAccessOpInterface, MemoryEffects<[MemRead]>]> {
  let arguments = (ins Variadic<AnyType>:$inputs, OptionalAttr<AnyAttr>:$map);
  let results = (outs I32:$result);
}

// IR: // expected-error @below {{is an affine access, so it needs an affine map 'map' and a memref}}
// IR: %0 = "grid.peek"() : () -> i32
// IR: // -----
// IR: %m = memref.alloc() : memref<4xi32>
// IR: // expected-error @below {{expects as many subscripts as affine map inputs}}
// IR: %0 = "grid.peek"(%m) <{map = affine_map<(i) -> (i)>}> : (memref<4xi32>) -> i32
// IR: // -----
// IR: %m = memref.alloc() : memref<4xi32>
// IR: %0 = "grid.peek"(%m) <{map = affine_map<() -> (1)>}> : (memref<4xi32>) -> i32
