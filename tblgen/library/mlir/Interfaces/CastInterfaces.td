// Casts.
#ifndef MLIR_INTERFACES_CASTINTERFACES_TD
#define MLIR_INTERFACES_CASTINTERFACES_TD

include "mlir/IR/OpBase.td"

def CastOpInterface : OpInterface<"CastOpInterface"> {
  let description = "An op that converts its operands. It folds away if the types stay the same.";
  let defaultsSufficeWith = [];
  let methods = [
    InterfaceMethod<"Whether the op can turn values of the first types into the second.",
                    "bool", "are_cast_compatible", (ins "&[Type]":$inputs, "&[Type]":$outputs),
                    [{ true }]>
  ];
  let verifier = "::toy_ir::interfaces::verify_cast";
}

#endif
