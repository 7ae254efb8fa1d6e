// Dialects.
#ifndef MLIR_IR_DIALECTBASE_TD
#define MLIR_IR_DIALECTBASE_TD

include "mlir/IR/Traits.td"

class DialectTrait<string name> : NativeTrait<name, "Dialect">;

def Inlinable : DialectTrait<"Inlinable"> {
  let description = "The dialect's ops may be moved from a callee into its caller.";
}

def Replaceable : DialectTrait<"Replaceable"> {
  let description = "A dialect of the same name that lacks this trait takes its place, as a whole.";
}

def Bufferized : DialectTrait<"Bufferized"> {
  let description = [{
    The dialect has no way down for tensors but bufferization. `lower-tensors` then reports an op that it cannot
    bufferize. Without an op of such a dialect, it leaves the module to that op's own lowering.
  }];
}

def ExactFormats : DialectTrait<"ExactFormats"> {
  let description = [{
    Each assembly format of the dialect reads back whatever it prints. Without this promise the
    printer checks, which takes time.
  }];
}

class Dialect {
  // The prefix of its ops, types and attributes.
  string name = ?;
  string summary = "";
  string description = "";
  // The module in which other crates find its generated items, such as `::my_crate::signal`.
  string rustPath = "";
  list<Trait> traits = [];

  // How a folded attribute becomes an op again: by the hook trait, or by a line of Rust. With
  // neither, the dialect's ConstantLike ops are tried.
  bit hasConstantMaterializer = 0;
  code materializer = "";

  // The dialects that are registered with it, each as the path of its `dialect` function, such as
  // "::toy_opdefs::arith::dialect". C++ class names are ignored.
  list<string> dependentDialects = [];
  // Rust that runs on `context` when the dialect is registered, as to attach interfaces.
  code initializer = "";

  // What the attributes that carry its prefix must be on any op: `(ins StrAttr:$unit)` is about
  // `name.unit`. Then Rust that checks each such `attribute` of `op`.
  dag discardableAttrs = (ins);
  code attributeVerifier = "";

  // Qualifies C++ class names, as in `HasParent<"scf::ForOp">`.
  string cppNamespace = name;

  // Accepted and ignored.
  code extraClassDeclaration = "";
  bit hasCanonicalizer = 0;
  bit hasNonDefaultDestructor = 0;
  bit hasOperationAttrVerify = 0;
  bit hasOperationInterfaceFallback = 0;
  bit hasRegionArgAttrVerify = 0;
  bit hasRegionResultAttrVerify = 0;
  bit isExtensible = 0;
  bit useDefaultAttributePrinterParser = 0;
  bit useDefaultTypePrinterParser = 0;
  bit usePropertiesForAttributes = 1;
}

#endif
