// Accepted so that existing files load. Nothing calls these interfaces.
#ifndef MLIR_INTERFACES_ALIGNMENTATTRINTERFACE_TD
#define MLIR_INTERFACES_ALIGNMENTATTRINTERFACE_TD

include "mlir/IR/OpBase.td"

def AlignmentAttrOpInterface : MarkerInterface<"AlignmentAttrOpInterface">;

#endif
