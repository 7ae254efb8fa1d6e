// Shape inference.
#ifndef MLIR_INTERFACES_SHAPEINFERENCEINTERFACE_TD
#define MLIR_INTERFACES_SHAPEINFERENCEINTERFACE_TD

include "mlir/IR/OpBase.td"

def ShapeInferenceOpInterface : OpInterface<"ShapeInference"> {
  let description = [{
    An op whose results' shapes follow from its operands'. By default all operands must have one
    shape, which the results take.
  }];
  let defaultsSufficeWith = [SameOperandsAndResultShape];
  let methods = [
    InterfaceMethod<"The result types, now that every operand is ranked, or why there are none.",
                    "Result<Types>", "infer_shapes", (ins), [{ common_shape(ir, op) }]>
  ];
}

#endif
