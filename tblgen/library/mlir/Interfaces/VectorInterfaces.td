// Accepted so that existing files load. Nothing calls these interfaces.
#ifndef MLIR_INTERFACES_VECTORINTERFACES_TD
#define MLIR_INTERFACES_VECTORINTERFACES_TD

include "mlir/IR/OpBase.td"

def VectorUnrollOpInterface : MarkerInterface<"VectorUnrollOpInterface">;
def VectorTransferOpInterface : MarkerInterface<"VectorTransferOpInterface">;

#endif
