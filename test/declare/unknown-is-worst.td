// What a loaded op would compute in code is not known, so passes leave the op alone.
// RUN: toy-opt %S/Inputs/unknown-is-worst.mlir --load-dialect=%s --list-skipped --canonicalize --cse --loop-invariant-code-motion --affine-scalrep --inline 2> %t | FileCheck %S/Inputs/unknown-is-worst.mlir
// RUN: FileCheck %s < %t
include "mlir/Interfaces/CallInterfaces.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "mlir/Interfaces/ViewLikeInterface.td"

def Lab_Dialect : Dialect { let name = "lab"; let traits = [Inlinable]; }
defvar ComputedEffects = DeclareOpInterfaceMethods<MemoryEffectsOpInterface>;

def Lab_EndOp : Op<Lab_Dialect, "end", [Pure, Terminator]>;
def Lab_SweepOp : Op<Lab_Dialect, "sweep", [RecursiveMemoryEffects, ComputedEffects]> {
  let regions = (region AnyRegion:$body);
}
def Lab_ListedOp : Op<Lab_Dialect, "listed", [RecursiveMemoryEffects, MemoryEffectsOpInterface]> {
  let regions = (region AnyRegion:$body);
}
def Lab_DrainOp : Op<Lab_Dialect, "drain", [ComputedEffects]> {
  let arguments = (ins Arg<AnyMemRef, "", [MemRead]>:$tank);
}
def Lab_RiskOp : Op<Lab_Dialect, "risk", [NoMemoryEffect, RecursivelySpeculatable,
                                          DeclareOpInterfaceMethods<ConditionallySpeculatable>]> {
  let results = (outs I32:$result);
}
// CHECK-DAG: warning: the 'ViewLikeOpInterface' implementation of 'lab.second' cannot run in a loaded dialect; passes cannot ask it anything
def Lab_SecondOp : Op<Lab_Dialect, "second", [Pure, DeclareOpInterfaceMethods<ViewLikeOpInterface>]> {
  let arguments = (ins AnyMemRef:$first, AnyMemRef:$second);
  let results = (outs AnyMemRef:$view);
}
def Lab_PickyOp : Op<Lab_Dialect, "picky", [DeclareOpInterfaceMethods<ConditionallyInlinable>]>;
// CHECK-DAG: warning: the 'CallOpInterface' implementation of 'lab.call' cannot run in a loaded dialect; the interface's defaults are used
def Lab_CallOp : Op<Lab_Dialect, "call", [DeclareOpInterfaceMethods<CallOpInterface>]> {
  let arguments = (ins FlatSymbolRefAttr:$callee);
}
