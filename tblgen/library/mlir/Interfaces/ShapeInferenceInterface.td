// Shape inference.
#ifndef MLIR_INTERFACES_SHAPEINFERENCEINTERFACE_TD
#define MLIR_INTERFACES_SHAPEINFERENCEINTERFACE_TD

include "mlir/IR/OpBase.td"

def ShapeInferenceOpInterface : OpInterface<"ShapeInference">;

#endif
