// Casts.
#ifndef MLIR_INTERFACES_CASTINTERFACES_TD
#define MLIR_INTERFACES_CASTINTERFACES_TD

include "mlir/IR/OpBase.td"

def CastOpInterface : OpInterface<"CastOpInterface">;

#endif
