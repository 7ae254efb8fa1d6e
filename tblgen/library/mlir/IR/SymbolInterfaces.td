// Symbols: ops that are referred to by name.
#ifndef MLIR_IR_SYMBOLINTERFACES_TD
#define MLIR_IR_SYMBOLINTERFACES_TD

include "mlir/IR/OpBase.td"

def Symbol : NativeOpTrait<"Symbol">;
def OptionalSymbol : NativeOpTrait<"OptionalSymbol", [Symbol]>;
def SymbolTable : NativeOpTrait<"SymbolTable">;
def SymbolUserOpInterface : OpInterface<"SymbolUserOpInterface">;

#endif
