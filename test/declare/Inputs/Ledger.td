// A dialect with no Rust in it, which tests both load and compile.
include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/PatternBase.td"
include "mlir/Interfaces/FunctionInterfaces.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Ledger_Dialect : Dialect {
  let name = "ledger";
  let summary = "Sums of money";
}

def Ledger_Money : TypeDef<Ledger_Dialect, "Money"> {
  let mnemonic = "money";
  let summary = "amount of money";
  let parameters = (ins "unsigned":$digits);
  let assemblyFormat = "`<` $digits `>`";
}

def Ledger_Rounding : I32EnumAttr<"Rounding", "way to round", [
  I32EnumAttrCase<"Down", 0, "down">, I32EnumAttrCase<"Even", 1, "even">]>;

class Ledger_Op<string mnemonic, list<Trait> traits = []> : Op<Ledger_Dialect, mnemonic, traits>;

def Ledger_AddOp : Ledger_Op<"add", [Pure, SameOperandsAndResultType]> {
  let summary = "sum";
  let arguments = (ins Ledger_Money:$lhs, Ledger_Money:$rhs);
  let results = (outs Ledger_Money:$result);
  let assemblyFormat = "$lhs `,` $rhs attr-dict `:` qualified(type($result))";
}

def Ledger_ScaleOp : Ledger_Op<"scale", [Pure, SameOperandsAndResultType]> {
  let summary = "multiple";
  let arguments = (ins Ledger_Money:$amount, ConfinedAttr<I32Attr, [IntPositive]>:$factor,
                       OptionalAttr<Ledger_Rounding>:$rounding);
  let results = (outs Ledger_Money:$result);
  let assemblyFormat = "$amount `by` $factor ($rounding^)? attr-dict `:` qualified(type($result))";
}

def Ledger_BalanceOp : Ledger_Op<"balance", [MemoryEffects<[MemRead]>]> {
  let summary = "balance of an account";
  let arguments = (ins Variadic<Index>:$path, DenseI64ArrayAttr:$fixed);
  let results = (outs Ledger_Money:$result);
  let assemblyFormat = "custom<DynamicIndexList>($path, $fixed) attr-dict `:` qualified(type($result))";
}

def Ledger_PostOp : Ledger_Op<"post", [MemoryEffects<[MemWrite]>]> {
  let summary = "payment";
  let arguments = (ins Ledger_Money:$amount);
  let assemblyFormat = "$amount attr-dict `:` qualified(type($amount))";
}

def Ledger_RuleOp : Ledger_Op<"rule", [FunctionOpInterface, IsolatedFromAbove, NoTerminator]> {
  let summary = "named list of payments";
  let arguments = (ins SymbolNameAttr:$sym_name, TypeAttrOf<FunctionType>:$function_type);
  let regions = (region AnyRegion:$body);
  let customSyntax = "::toy_ir::text::FUNCTION_SYNTAX";
}

def ScaleByOne : Pat<(Ledger_ScaleOp $a, ConstantAttr<I32Attr, "1">, $_), (replaceWithValue $a)>;
def AddToItself : Pat<(Ledger_AddOp $a, $a),
                      (Ledger_ScaleOp $a, ConstantAttr<I32Attr, "2">, ConstantAttr<Ledger_Rounding, "Rounding::Even">)>;
