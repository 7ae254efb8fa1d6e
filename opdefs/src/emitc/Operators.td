// The operators of C.
#ifndef EMITC_OPERATORS_TD
#define EMITC_OPERATORS_TD

include "Base.td"
include "mlir/Interfaces/CastInterfaces.td"

class EmitC_UnaryOp<string mnemonic, string symbol> : EmitC_Op<mnemonic, [CExpressionInterface]> {
  let summary = "the unary operator " # symbol;
  let meaning = "`" # symbol # "a`, with the meaning that C gives it.";
  let arguments = (ins EmitCType:$operand);
  let results = (outs EmitCType);
  let assemblyFormat = "operands attr-dict `:` functional-type(operands, results)";
  let c = CValue<symbol # "$0", 15>;
  let parameters = "%a: i32";
  let usage = "%0 = emitc." # mnemonic # " %a : (i32) -> i32";
}

class EmitC_BinaryOp<string mnemonic, string symbol, int precedence, Type type = EmitCType,
                     list<Trait> rules = []> : EmitC_Op<mnemonic, rules # [CExpressionInterface]> {
  let summary = "the binary operator " # symbol;
  let meaning = "`a " # symbol # " b`, with the meaning that C gives it.";
  let arguments = (ins type:$lhs, type:$rhs);
  let results = (outs type);
  let assemblyFormat = "operands attr-dict `:` functional-type(operands, results)";
  let c = CValue<"$0 " # symbol # " $1", precedence>;
  let parameters = "%a: i32, %b: i32";
  let usage = "%0 = emitc." # mnemonic # " %a, %b : (i32, i32) -> i32";
}

class EmitC_IsPointer<string name> : TypeIsPred<name, EmitC_PointerType>;
class EmitC_IsOffset<string name> : TypeIsPred<name, AnyTypeOf<[AnyInteger, EmitC_OpaqueType]>>;
defvar EmitC_BothPointers = And<[EmitC_IsPointer<"lhs">, EmitC_IsPointer<"rhs">]>;

def EmitC_AddOp : EmitC_BinaryOp<"add", "+", 12, EmitCType, [
  Requires<"requires that at most one operand is a pointer", Neg<EmitC_BothPointers>>,
  Requires<"requires that one operand is an integer or of opaque type if the other is a pointer",
           And<[Implies<EmitC_IsPointer<"lhs">, EmitC_IsOffset<"rhs">>,
                Implies<EmitC_IsPointer<"rhs">, EmitC_IsOffset<"lhs">>]>>]>;

def EmitC_SubOp : EmitC_BinaryOp<"sub", "-", 12, EmitCType, [
  Requires<"rhs can only be a pointer if lhs is a pointer",
           Implies<EmitC_IsPointer<"rhs">, EmitC_IsPointer<"lhs">>>,
  Requires<"requires that rhs is an integer, pointer or of opaque type if lhs is a pointer",
           Implies<EmitC_IsPointer<"lhs">, Or<[EmitC_IsOffset<"rhs">, EmitC_IsPointer<"rhs">]>>>,
  Requires<"requires that the result is an integer, ptrdiff_t or of opaque type if lhs and rhs " #
           "are pointers",
           Implies<EmitC_BothPointers,
                   Or<[EmitC_IsOffset<"result">, TypeIsPred<"result", EmitC_PtrDiffT>]>>>]> {
  let results = (outs EmitCType:$result);
}

def EmitC_MulOp : EmitC_BinaryOp<"mul", "*", 13, FloatIntegerIndexOrOpaqueType>;
def EmitC_DivOp : EmitC_BinaryOp<"div", "/", 13, FloatIntegerIndexOrOpaqueType>;
def EmitC_RemOp : EmitC_BinaryOp<"rem", "%", 13, IntegerIndexOrOpaqueType>;
def EmitC_BitwiseLeftShiftOp : EmitC_BinaryOp<"bitwise_left_shift", "<<", 11>;
def EmitC_BitwiseRightShiftOp : EmitC_BinaryOp<"bitwise_right_shift", ">>", 11>;
def EmitC_BitwiseAndOp : EmitC_BinaryOp<"bitwise_and", "&", 7>;
def EmitC_BitwiseXorOp : EmitC_BinaryOp<"bitwise_xor", "^", 6>;
def EmitC_BitwiseOrOp : EmitC_BinaryOp<"bitwise_or", "|", 5>;
def EmitC_BitwiseNotOp : EmitC_UnaryOp<"bitwise_not", "~">;
def EmitC_UnaryMinusOp : EmitC_UnaryOp<"unary_minus", "-">;
def EmitC_UnaryPlusOp : EmitC_UnaryOp<"unary_plus", "+">;

let results = (outs I1), assemblyFormat = "operands attr-dict `:` type(operands)" in {
  def EmitC_LogicalAndOp : EmitC_BinaryOp<"logical_and", "&&", 4> {
    let usage = "%0 = emitc.logical_and %a, %b : i32, i32";
  }
  def EmitC_LogicalOrOp : EmitC_BinaryOp<"logical_or", "||", 3> {
    let usage = "%0 = emitc.logical_or %a, %b : i32, i32";
  }
  def EmitC_LogicalNotOp : EmitC_UnaryOp<"logical_not", "!"> {
    let usage = "%0 = emitc.logical_not %a : i32";
  }
}

def EmitC_CmpOp : EmitC_Op<"cmp", [CExpressionInterface]> {
  let summary = "comparison";
  let meaning = "One of `==`, `!=`, `<`, `<=`, `>`, `>=` and the `<=>` of C++20.";
  let arguments = (ins EmitC_CmpPredicateAttr:$predicate, EmitCType:$lhs, EmitCType:$rhs);
  let results = (outs EmitCType);
  let assemblyFormat = "$predicate `,` operands attr-dict `:` functional-type(operands, results)";
  let parameters = "%a: f32, %b: f32";
  let usage = "%0 = emitc.cmp le, %a, %b : (f32, f32) -> i1";
}

def EmitC_ConditionalOp : EmitC_Op<"conditional", [
    AllTypesMatch<["true_value", "false_value", "result"]>, EmitC_Inert]> {
  let summary = "the operator ?:";
  let meaning = "`true_value` if the condition holds, and `false_value` if not.";
  let arguments = (ins I1:$condition, EmitCType:$true_value, EmitCType:$false_value);
  let results = (outs EmitCType:$result);
  let assemblyFormat = "operands attr-dict `:` type($result)";
  let c = CValue<"$0 ? $1 : $2", 2>;
  let parameters = "%first: i1, %a: f64, %b: f64";
  let usage = "%0 = emitc.conditional %first, %a, %b : f64";
}

def EmitC_CastOp : EmitC_Op<"cast", [DeclareOpInterfaceMethods<CastOpInterface>, EmitC_Inert]> {
  let summary = "explicit conversion";
  let meaning = "A C cast between numbers, pointers and opaque types, or of an array to a pointer.";
  let arguments = (ins EmitCType:$source);
  let results = (outs EmitCType:$dest);
  let assemblyFormat = "$source attr-dict `:` type($source) `to` type($dest)";
  let c = CValue<"($type) $0", 15>;
  let parameters = "%count: i32";
  let usage = "%0 = emitc.cast %count : i32 to f64";
}

#endif
