// The dialect, and what its ops say about their counterparts in LLVM IR.

include "mlir/IR/BuiltinTypeInterfaces.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/CallInterfaces.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/FunctionInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def LLVM_Dialect : Dialect {
  let name = "llvm";
  let summary = "LLVM IR as a dialect: the last stop before machine code";
  let description = [{
    Ops that mean what the LLVM instructions and intrinsics of the same names mean. Block arguments
    stand for phi nodes, and constants are ops. Integers, floats and one-dimensional vectors are the
    builtin types.
  }];
  let rustPath = "::toy_opdefs::llvm";
  let traits = [ExactFormats, Inlinable];
  let initializer = "promotion::attach(context)";
  let discardableAttrs = (ins StrAttr:$data_layout);
  let materializer = "materialize(builder, value, ty)";
}

class Counterpart : Annotation;

// The op is the instruction `name`, written in this `form`:
//   "operator"  name flags type operand, operand
//   "cast"      name flags type operand to type
//   "typed"     name flags type operand, type operand
// A comparison's predicate counts among the flags.
class Instruction<string mnemonic, string syntax = "operator"> : Counterpart {
  string name = mnemonic;
  string form = syntax;
}

// The op is a call of the intrinsic `name` with its operands, and then its required integer
// attributes. Each character of `overloads` adds a type to the name: `r` that of the result, and a
// digit that of an operand. An `alignment` is that of the addresses before the mask, and an
// optional operand that is absent is poison.
class Intrinsic<string function, string types = "0"> : Counterpart {
  string name = function;
  string overloads = types;
}

class LLVM_Op<string mnemonic, list<Trait> traits = []> : Op<LLVM_Dialect, mnemonic, traits> {
  // Unset if the op needs code of its own in a back end.
  Counterpart llvm = ?;
}

// A description that ends in a function with these arguments and this one line.
class LLVM_Example<string prose, string arguments, string line> {
  string text = prose # "\n\n```mlir\nllvm.func @example(" # arguments # ") {\n  " # line #
                "\n  llvm.return\n}\n```\n";
}

// Properties that are read and printed, and that every back end refuses.
class LLVM_Kept<list<string> names> {
  dag arguments = !dag(ins, !listsplat(OptionalAttr<AnyAttr>, !size(names)), names);
}
defvar LLVM_Aliasing = ["access_groups", "alias_scopes", "noalias_scopes", "tbaa"];
