// Accepted so that existing files load. Nothing calls these interfaces.
#ifndef MLIR_INTERFACES_INFERINTRANGEINTERFACE_TD
#define MLIR_INTERFACES_INFERINTRANGEINTERFACE_TD

include "mlir/IR/OpBase.td"

def InferIntRangeInterface : MarkerInterface<"InferIntRangeInterface">;

#endif
