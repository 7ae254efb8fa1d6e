// Accepted so that existing files load. Nothing calls these interfaces.
#ifndef MLIR_INTERFACES_PARALLELCOMBININGOPINTERFACE_TD
#define MLIR_INTERFACES_PARALLELCOMBININGOPINTERFACE_TD

include "mlir/IR/OpBase.td"

def InParallelOpInterface : MarkerInterface<"InParallelOpInterface">, VerifiedByCpp;
def ParallelCombiningOpInterface : MarkerInterface<"ParallelCombiningOpInterface">;

#endif
