// Interfaces on everything that can have one, and what a dialect does as it is registered.
include "mlir/Interfaces/SideEffectInterfaces.td"

def Mail_Weighed : TypeInterface<"Weighed"> {
  let methods = [
    InterfaceMethod<"In grams.", "u32", "weight">,
    InterfaceMethod<"The weight of several.", "u32", "weight_of", (ins "u32":$count),
                    [{ count * self.weight(context) }]>
  ];
}
def Mail_Titled : AttrInterface<"Titled"> {
  let methods = [InterfaceMethod<"Its title.", "String", "title", (ins), [{ attr.display(context).to_string() }]>];
}
def Mail_Courier : DialectInterface<"Courier"> {
  let methods = [InterfaceMethod<"Whether it takes `op`.", "bool", "takes", (ins "Op":$op)>];
}
def Mail_Priced : OpInterface<"Priced"> {
  let methods = [InterfaceMethod<"In cents.", "u32", "price", (ins), [{ 1 }]>];
}

def Mail_Dialect : Dialect {
  let name = "mail";
  let traits = [Mail_Courier];
  let dependentDialects = ["::interfaces::depot::dialect", "::mlir::arith::ArithDialect"];
  let initializer = "context.attach::<Priced, builtin::ModuleOp>()";
  let discardableAttrs = (ins StrAttr:$to, "::mlir::IntegerAttr":$copies);
  let attributeVerifier = [{
    if attribute.value == Attr::FALSE { Err(op.error(ir, "cannot say no")) } else { Ok(()) }
  }];
}

def Mail_Parcel : TypeDef<Mail_Dialect, "Parcel", [Mail_Weighed]> { let mnemonic = "parcel"; }
def Mail_StampAttr : AttrDef<Mail_Dialect, "Stamp", [Mail_Titled]> { let mnemonic = "stamp"; }

def Mail_SendOp : Op<Mail_Dialect, "send", [Mail_Priced]> {
  let results = (outs Mail_Weighed:$sent);
  let verifier = "::interfaces::mail::has_no_regions";
}
def Mail_OpenOp : Op<Mail_Dialect, "open", [DeclareOpInterfaceMethods<MemoryEffectsOpInterface>]> {
  let arguments = (ins UnitAttr:$tears);
}
