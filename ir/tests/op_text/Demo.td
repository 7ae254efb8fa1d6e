// Ops whose syntax and names are written in Rust.

include "mlir/IR/OpAsmInterface.td"
include "mlir/IR/SymbolInterfaces.td"

def Demo_Dialect : Dialect { let name = "demo"; }
class Demo_Op<string mnemonic, list<Trait> traits = []> : Op<Demo_Dialect, mnemonic, traits>;

def Demo_FuncOp : Demo_Op<"func", [IsolatedFromAbove, Symbol]> {
  let arguments = (ins SymbolNameAttr:$sym_name, TypeAttr:$function_type,
                       OptionalAttr<ArrayAttr>:$arg_attrs, OptionalAttr<ArrayAttr>:$res_attrs);
  let regions = (region AnyRegion:$body);
  let customSyntax = "::toy_ir::text::FUNCTION_SYNTAX";
  let defaultDialect = "demo";
}

def Demo_EndOp : Demo_Op<"end", [Terminator]>;

def Demo_LoopOp : Demo_Op<"loop", [SingleBlockImplicitTerminator<"EndOp">,
                                   DeclareOpInterfaceMethods<OpAsmOpInterface>]> {
  let arguments = (ins Variadic<Index>:$operands, AffineMapAttr:$bounds);
  let regions = (region SizedRegion<1>:$body);
  let hasCustomAssemblyFormat = 1;
}

def Demo_NamedOp : Demo_Op<"named", [DeclareOpInterfaceMethods<OpAsmOpInterface>]> {
  let arguments = (ins StrAttr:$label);
  let results = (outs Variadic<AnyType>:$values);
}

def Demo_FixedOp : Demo_Op<"fixed"> {
  let results = (outs AnyType:$value);
  let resultName = "slot";
}

def Demo_SplitOp : Demo_Op<"split"> {
  let results = (outs AnyType:$head, Variadic<AnyType>:$tail);
}
