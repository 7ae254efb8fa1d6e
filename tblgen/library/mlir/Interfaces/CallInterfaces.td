// Calls, and what can be called.
#ifndef MLIR_INTERFACES_CALLINTERFACES_TD
#define MLIR_INTERFACES_CALLINTERFACES_TD

include "mlir/IR/OpBase.td"

def ArgAndResultAttrsOpInterface : MarkerInterface<"ArgAndResultAttrsOpInterface">;
def CallOpInterface : OpInterface<"CallOpInterface">;
def CallableOpInterface : OpInterface<"CallableOpInterface">;

#endif
