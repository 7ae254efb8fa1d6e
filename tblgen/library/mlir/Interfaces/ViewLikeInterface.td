// Accepted so that existing files load. Nothing calls these interfaces.
#ifndef MLIR_INTERFACES_VIEWLIKEINTERFACE_TD
#define MLIR_INTERFACES_VIEWLIKEINTERFACE_TD

include "mlir/IR/OpBase.td"

def ViewLikeOpInterface : MarkerInterface<"ViewLikeOpInterface">;
def OffsetSizeAndStrideOpInterface : MarkerInterface<"OffsetSizeAndStrideOpInterface">;
def DistinctObjectsTrait : NativeOpTrait<"DistinctObjectsTrait">;

#endif
