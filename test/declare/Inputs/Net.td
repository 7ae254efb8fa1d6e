// A dialect as it would be written for MLIR's C++.
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"

def Net_Dialect : Dialect {
  let name = "net";
  let cppNamespace = "::acme::net";
  let useDefaultAttributePrinterParser = 1;
}

def Net_Bus : TypeDef<Net_Dialect, "Bus"> {
  let mnemonic = "bus";
  let parameters = (ins "unsigned":$width);
  let hasCustomAssemblyFormat = 1;
}
def Net_Secret : TypeDef<Net_Dialect, "Secret">;
def Net_Route : AttrDef<Net_Dialect, "Route"> {
  let mnemonic = "route";
  let parameters = (ins "::acme::Path":$path);
  let assemblyFormat = "`<` $path `>`";
}
def Net_Lanes : AttrDef<Net_Dialect, "Lanes"> {
  let mnemonic = "lane-list";
  let parameters = (ins "::mlir::DenseI32ArrayAttr":$lanes);
  let assemblyFormat = "`<` $lanes `>`";
}
def Net_Sign : I32EnumAttr<"Sign", "", [I32EnumAttrCase<"minus", -1>, I32EnumAttrCase<"plus", 1>]>;
def Net_Sized : TypeInterface<"Sized"> {
  let cppNamespace = "::acme::net";
  let methods = [InterfaceMethod<"", "unsigned", "getSize">];
}

def Net_SendOp : Op<Net_Dialect, "send"> {
  let arguments = (ins Net_Bus:$bus, Net_Route:$route, Net_Sign:$sign,
                       DefaultValuedAttr<I64Attr, "::acme::kPort">:$port,
                       DefaultValuedAttr<UnitAttr, "false">:$urgent);
  let assemblyFormat = "$bus `via` $route $sign attr-dict `:` type($bus)";
  let hasCustomAssemblyFormat = 1;
}
def Net_OpenOp : Op<Net_Dialect, "open", [DeclareOpInterfaceMethods<InferTypeOpInterface>, HasParent<"::acme::host::SiteMapOp">]> {
  let arguments = (ins Net_Sized:$input);
  let results = (outs Net_Secret:$result);
  let assemblyFormat = "$input attr-dict `:` type($input)";
}
def Net_PingOp : Op<Net_Dialect, "ping-all"> { let assemblyFormat = "attr-dict"; }
def Net_NodeOp : Op<Net_Dialect, "node", [DeclareOpInterfaceMethods<Symbol>]> {
  let arguments = (ins OptionalAttr<SymbolNameAttr>:$sym_name, Property<"::acme::Mask">:$mask);
  let assemblyFormat = "$mask attr-dict";
}
def Net_WaitOp : Op<Net_Dialect, "wait"> {
  let arguments = (ins I32:$time);
  let hasCustomAssemblyFormat = 1;
}
