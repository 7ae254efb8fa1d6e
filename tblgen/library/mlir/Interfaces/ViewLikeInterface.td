// Ops whose results refer to the memory of their operands.
#ifndef MLIR_INTERFACES_VIEWLIKEINTERFACE_TD
#define MLIR_INTERFACES_VIEWLIKEINTERFACE_TD

include "mlir/IR/OpBase.td"

def ViewLikeOpInterface : OpInterface<"ViewLikeOpInterface"> {
  let description = [{
    An op with a result that refers to the same buffer as an operand, such as a cast or a slice. By
    default these are the first result and the first operand.
  }];
  let methods = [
    InterfaceMethod<"The operand whose buffer `result` refers to, if there is one.",
                    "Option<Value>", "view_source", (ins "Value":$result),
                    [{ op.operands(ir).first().copied().filter(|_| result.index(ir) == 0) }]>,
    InterfaceMethod<"Whether each element has the same indices in the view as in its source.",
                    "bool", "keeps_indices", (ins), [{ false }]>
  ];
}

// No element is accessed through two of the op's results.
def DistinctObjectsTrait : NativeOpTrait<"DistinctObjectsTrait">;

def OffsetSizeAndStrideOpInterface
    : MarkerInterface<"OffsetSizeAndStrideOpInterface">, VerifiedByCpp;

#endif
