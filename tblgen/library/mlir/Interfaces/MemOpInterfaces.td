// Accepted so that existing files load. Nothing calls these interfaces.
#ifndef MLIR_INTERFACES_MEMOPINTERFACES_TD
#define MLIR_INTERFACES_MEMOPINTERFACES_TD

include "mlir/IR/OpBase.td"

def MemorySpaceCastConsumerOpInterface : MarkerInterface<"MemorySpaceCastConsumerOpInterface">;
def MemorySpaceCastOpInterface : MarkerInterface<"MemorySpaceCastOpInterface">, VerifiedByCpp;

#endif
