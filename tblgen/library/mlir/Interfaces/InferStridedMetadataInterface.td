// Accepted so that existing files load. Nothing calls these interfaces.
#ifndef MLIR_INTERFACES_INFERSTRIDEDMETADATAINTERFACE_TD
#define MLIR_INTERFACES_INFERSTRIDEDMETADATAINTERFACE_TD

include "mlir/IR/OpBase.td"

def InferStridedMetadataOpInterface : MarkerInterface<"InferStridedMetadataOpInterface">;

#endif
