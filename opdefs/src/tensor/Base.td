// What the ops of the tensor dialect share.
#ifndef TENSOR_BASE_TD
#define TENSOR_BASE_TD

include "Shared.td"
include "shaped/Destination.td"
include "mlir/Interfaces/CastInterfaces.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Tensor_Dialect : Dialect {
  let name = "tensor";
  let summary = "Arrays as values";
  let description = [{
    A tensor never changes: an op that writes to one gives a new one. Bufferization then finds out which
    of them can share memory. To reach outside a tensor's bounds is undefined.
  }];
  let rustPath = "::toy_opdefs::tensor";
  let traits = [Bufferized, ExactFormats, Inlinable, Replaceable];
  let dependentDialects = ["::toy_opdefs::arith::dialect"];
  let materializer = "canonicalize::materialize(builder, value, ty)";
}

// Its result is printed as `%name`.
class Tensor_Op<string mnemonic, string name, list<Trait> traits = []> : Op<Tensor_Dialect, mnemonic, traits> {
  let resultName = name;
}

// An op that may reach out of bounds, and so runs early only if its sizes and indices show that it does not.
class Tensor_CheckedOp<string mnemonic, string name, list<Trait> traits = []>
    : Tensor_Op<mnemonic, name, traits # [NoMemoryEffect, InterfaceModel<ConditionallySpeculatable, "InBounds">]> {
  let hasVerifier = 1;
}

def Tensor_KeepsDestination : TypesMatchWith<"result type matches type of dest", "dest", "result", "$_self">;

#endif
