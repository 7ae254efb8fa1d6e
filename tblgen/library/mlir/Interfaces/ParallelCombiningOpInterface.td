// Only names here: of a terminator whose region holds insertions that happen at once, and of those insertions.
#ifndef MLIR_INTERFACES_PARALLELCOMBININGOPINTERFACE_TD
#define MLIR_INTERFACES_PARALLELCOMBININGOPINTERFACE_TD

include "mlir/IR/OpBase.td"

def InParallelOpInterface : MarkerInterface<"InParallelOpInterface">, VerifiedByCpp;
def ParallelCombiningOpInterface : MarkerInterface<"ParallelCombiningOpInterface">;

#endif
