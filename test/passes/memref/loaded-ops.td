// Both passes take the ops of a loaded dialect by what those declare.
// RUN: toy-opt %S/Inputs/probe.mlir --load-dialect=%s --normalize-memrefs --fold-memref-alias-ops | FileCheck %s

// CHECK-LABEL: @tiled(%arg0: memref<2x4xf32>, %arg1: index)
// CHECK: "probe.clear"(%arg0) : (memref<2x4xf32>)
// CHECK: "probe.peek"(%arg0, %{{.*}}, %{{.*}})
// CHECK-LABEL: @viewed(
// CHECK: "probe.peek"(%arg0, %{{.*}})
// CHECK: "probe.misnamed"(%subview, %arg1)

include "memref/Interfaces.td"

def Probe_Dialect : Dialect { let name = "probe"; }

def Probe_ClearOp : Op<Probe_Dialect, "clear", [MemRefsNormalizable]> {
  let arguments = (ins AnyMemRef:$memref);
}

def Probe_PeekOp : Op<Probe_Dialect, "peek", [IndexedAccessOpInterface, MemRefsNormalizable]> {
  let arguments = (ins AnyMemRef:$memref, Variadic<Index>:$indices);
  let results = (outs AnyType:$result);
}

def Probe_MisnamedOp : Op<Probe_Dialect, "misnamed", [IndexedAccessOpInterface]> {
  let arguments = (ins AnyMemRef:$buffer, Index:$place);
}
