// What the ops of the memref dialect share.
#ifndef MEMREF_BASE_TD
#define MEMREF_BASE_TD

include "memref/Interfaces.td"
include "mlir/IR/OpBase.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/CastInterfaces.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "mlir/Interfaces/ViewLikeInterface.td"

def MemRef_Dialect : Dialect {
  let name = "memref";
  let summary = "Buffers in memory, and views of them";
  let description = [{
    A value of a `memref` type refers to elements in memory. Its type gives their shape and their
    layout: with strides, the element at `[i, j]` lies `offset + i * stride0 + j * stride1` elements
    after the start of the buffer. These ops make and free buffers, read and write them, and look
    at the same memory in other ways.
  }];
  let rustPath = "::toy_opdefs::memref";
  let traits = [ExactFormats, Inlinable];
  let initializer = "promotion::attach(context)";
  let materializer = "crate::arith::materialize(builder, value, ty)";
}

def MemRef_DimLike : NativeOpTrait<"DimLike"> {
  let description = "An op that gives the size of its first operand in the dimension that its second names.";
}

class MemRef_Op<string mnemonic, list<Trait> traits = []> : Op<MemRef_Dialect, mnemonic, traits>;

// An op whose result refers to the memory of its first operand.
class MemRef_ViewLikeOp<string mnemonic, list<Trait> traits = []>
    : MemRef_Op<mnemonic, [Pure, ViewLikeOpInterface] # traits> {
  let resultName = mnemonic;
  let hasVerifier = 1;
}

// A view in which each element keeps its indices.
class MemRef_AliasOp<string mnemonic, list<Trait> traits = []>
    : MemRef_Op<mnemonic, [NoMemoryEffect, InterfaceModel<ViewLikeOpInterface, "Alias">] # traits>;

def MemRef_Alignment : OptionalAttr<IntValidAlignment<I64Attr>>;

#endif
