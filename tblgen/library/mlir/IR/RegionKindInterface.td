// Graph regions, in which a value may be used before it is defined.
#ifndef MLIR_IR_REGIONKINDINTERFACE_TD
#define MLIR_IR_REGIONKINDINTERFACE_TD

include "mlir/IR/OpBase.td"

def RegionKindInterface : MarkerInterface<"RegionKindInterface">;
def HasOnlyGraphRegion : NativeOpTrait<"HasOnlyGraphRegion">;
def GraphRegionNoTerminator : TraitList<[HasOnlyGraphRegion, NoTerminator, SingleBlock]>;

#endif
