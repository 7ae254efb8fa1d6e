// Functions.
#ifndef MLIR_INTERFACES_FUNCTIONINTERFACES_TD
#define MLIR_INTERFACES_FUNCTIONINTERFACES_TD

include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/CallInterfaces.td"

def FunctionOpInterface : OpInterface<"FunctionOpInterface", [Symbol, CallableOpInterface]>;

#endif
