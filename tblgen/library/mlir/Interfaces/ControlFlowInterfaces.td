// Control flow between blocks and between regions.
#ifndef MLIR_INTERFACES_CONTROLFLOWINTERFACES_TD
#define MLIR_INTERFACES_CONTROLFLOWINTERFACES_TD

include "mlir/IR/OpBase.td"

def ReturnLike : NativeOpTrait<"ReturnLike">;
def BranchOpInterface : OpInterface<"BranchOpInterface">;
def RegionBranchOpInterface : OpInterface<"RegionBranchOpInterface">;
def RegionBranchTerminatorOpInterface : OpInterface<"RegionBranchTerminatorOpInterface">;
def SelectLikeOpInterface : MarkerInterface<"SelectLikeOpInterface">;
def WeightedBranchOpInterface : MarkerInterface<"WeightedBranchOpInterface">;
def WeightedRegionBranchOpInterface : MarkerInterface<"WeightedRegionBranchOpInterface">;

#endif
