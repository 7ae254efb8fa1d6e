// Loops.
#ifndef MLIR_INTERFACES_LOOPLIKEINTERFACE_TD
#define MLIR_INTERFACES_LOOPLIKEINTERFACE_TD

include "mlir/IR/OpBase.td"

def LoopLikeOpInterface : OpInterface<"LoopLikeOpInterface">;
def HasParallelRegion : NativeOpTrait<"HasParallelRegion">;

#endif
