// Accepted so that existing files load. Nothing calls these interfaces.
#ifndef MLIR_INTERFACES_SHAPEDOPINTERFACES_TD
#define MLIR_INTERFACES_SHAPEDOPINTERFACES_TD

include "mlir/IR/OpBase.td"

def ShapedDimOpInterface : MarkerInterface<"ShapedDimOpInterface">, VerifiedByCpp;

#endif
