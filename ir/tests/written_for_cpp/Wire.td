include "mlir/IR/OpBase.td"

def Wire_Dialect : Dialect {
  let name = "wire";
  let cppNamespace = "::acme::wire";
}
def Wire_Gauge : TypeDef<Wire_Dialect, "Gauge"> {
  let mnemonic = "gauge";
  let parameters = (ins "::acme::Size":$size);
  let assemblyFormat = "`<` $size `>`";
}
def Wire_Priced : OpInterface<"Priced"> {
  let cppNamespace = "::acme::wire";
  let methods = [InterfaceMethod<"", "unsigned", "getPrice">];
}
def Wire_Narrow : Type<CPred<"::acme::isNarrow($_self)">, "narrow type">;

def Wire_CutOp : Op<Wire_Dialect, "cut", [DeclareOpInterfaceMethods<Wire_Priced>]> {
  let results = (outs Wire_Narrow:$length, Wire_Gauge:$gauge);
  let assemblyFormat = "attr-dict `:` type($length) `,` type($gauge)";
}
