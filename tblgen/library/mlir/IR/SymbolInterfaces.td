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
                    "Result", "verify_symbol_uses", (ins), [{ references::verify_declared(ir, op) }]>
  ];
}

def SymbolUserAttrInterface : AttrInterface<"SymbolUserAttrInterface">;

// The op's `attribute` names a symbol that is an `op`. With `typeAttr`, the results have the type
// that the symbol holds there. The messages are like those of Requires, and `${symbol}` is that type.
class RefersTo<string attribute, string op, string typeAttr = "",
               string missing = "'${" # attribute # "}' does not reference a valid " # op,
               string mismatch = "result type does not match the type '${symbol}' of @${" # attribute # "}">
    : Trait, Annotation {
  list<Trait> dependentTraits = [SymbolUserOpInterface];
  string symbolAttribute = attribute;
  string symbolOp = op;
  string typeAttribute = typeAttr;
  string notFound = missing;
  string otherType = mismatch;
}

#endif
