// An op for each trait and each piece of syntax that can be violated, with little else to check.
include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/OpBase.td"
include "mlir/IR/RegionKindInterface.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/CastInterfaces.td"

def Strict_Dialect : Dialect { let name = "strict"; }

class Strict_Op<string mnemonic, list<Trait> traits = []> : Op<Strict_Dialect, mnemonic, traits>;

class Strict_AnyOp<string mnemonic, list<Trait> traits> : Strict_Op<mnemonic, traits> {
  let arguments = (ins Variadic<AnyType>:$inputs);
  let results = (outs Variadic<AnyType>:$outputs);
  let regions = (region VariadicRegion<AnyRegion>:$bodies);
}

def Strict_ShapeOp : Strict_AnyOp<"shape", [SameOperandsShape]>;
def Strict_ElementOp : Strict_AnyOp<"element", [SameOperandsElementType]>;
def Strict_AllElementsOp : Strict_AnyOp<"all_elements", [SameOperandsAndResultElementType]>;
def Strict_RankOp : Strict_AnyOp<"rank", [SameOperandsAndResultRank]>;
def Strict_EachOp : Strict_AnyOp<"each", [Elementwise]>;
def Strict_SymbolOp : Strict_AnyOp<"symbol", [Symbol]>;
def Strict_TableOp : Strict_AnyOp<"table", [SymbolTable, NoTerminator]>;
def Strict_GraphOp : Strict_AnyOp<"graph", [RegionKindInterface, HasOnlyGraphRegion, NoTerminator]>;

def Strict_PairOp : Strict_Op<"pair"> {
  let arguments = (ins AnyType:$left, AnyType:$right);
  let results = (outs AnyType:$first);
  let assemblyFormat = [{
    $left `,` $right attr-dict `:` custom<SameOrFunctionalType>(type($left), type($right), type($first))
  }];
}

def Strict_SizesOp : Strict_Op<"sizes"> {
  let arguments = (ins DenseI64ArrayAttr:$sizes);
  let assemblyFormat = "custom<DimensionList>($sizes) attr-dict";
}

def Strict_CountOp : Strict_Op<"count"> {
  let arguments = (ins I32Attr:$count);
  let assemblyFormat = "$count attr-dict";
}

def Strict_DirectiveOp : Strict_Op<"directive"> {
  let arguments = (ins I32Attr:$count);
  let assemblyFormat = "custom<Tally>($count) attr-dict";
}

def Strict_OwnSyntaxOp : Strict_Op<"own_syntax"> { let hasCustomAssemblyFormat = 1; }

class Strict_Type<string name, string word> : TypeDef<Strict_Dialect, name> { let mnemonic = word; }

def Strict_BoxType : Strict_Type<"Box", "box"> {
  let parameters = (ins "int64_t":$size, StringRefParameter<>:$label);
  let assemblyFormat = "`<` $size `,` $label `>`";
}

def Strict_CastOp : Strict_Op<"cast", [CastOpInterface]> {
  let arguments = (ins Variadic<AnyType>:$inputs);
  let results = (outs Variadic<AnyType>:$outputs);
}
