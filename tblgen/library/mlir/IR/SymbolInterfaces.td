// Symbols: ops that are referred to by name.
#ifndef MLIR_IR_SYMBOLINTERFACES_TD
#define MLIR_IR_SYMBOLINTERFACES_TD

include "mlir/IR/OpBase.td"

def Symbol : NativeOpTrait<"Symbol">;
def OptionalSymbol : NativeOpTrait<"OptionalSymbol", [Symbol]>;
def SymbolTable : NativeOpTrait<"SymbolTable">;

def SymbolUserOpInterface : OpInterface<"SymbolUserOpInterface"> {
  let description = "An op that refers to symbols, and checks what they are.";
  let methods = [
    InterfaceMethod<"Checks the references. This runs after the symbols themselves are verified.",
                    "Result", "verify_symbol_uses">
  ];
}

#endif
