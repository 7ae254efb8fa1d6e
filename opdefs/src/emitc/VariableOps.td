// Lvalues: the ops that make one, read one and write one.
#ifndef EMITC_VARIABLEOPS_TD
#define EMITC_VARIABLEOPS_TD

include "Base.td"
include "mlir/IR/SymbolInterfaces.td"

def EmitC_VariableOp : EmitC_Op<"variable"> {
  let summary = "local variable";
  let meaning = "A variable or an array with its first value. An empty opaque value leaves it unset.";
  let arguments = (ins EmitC_OpaqueOrTypedAttr:$value);
  let results = (outs Res<EmitC_Storage, "", [MemAlloc<AutomaticAllocationScopeResource>]>);
  let verifier = "variables::verify_initializer(ir, *op, op.value(ir))";
  let usage = [{%total = "emitc.variable"() {value = 0 : i64} : () -> !emitc.lvalue<i64>}];
}

def EmitC_LoadOp : EmitC_Op<"load", [
    EmitC_Effectful,
    TypesMatchWith<"result type matches value type of 'operand'", "operand", "result",
                   "LValueType::cast(context, ty).map(|ty| ty.value_type(context))">]> {
  let summary = "read of an lvalue";
  let meaning = "The value that the lvalue holds now.";
  let arguments = (ins Arg<EmitC_LValueType, "", [MemRead]>:$operand);
  let results = (outs AnyType:$result);
  let assemblyFormat = "$operand attr-dict `:` type($operand)";
  let c = CValue<"$0", 16>;
  let parameters = "%p: !emitc.ptr<f32>";
  let usage = [{%place = emitc.dereference %p : !emitc.ptr<f32>
      %0 = emitc.load %place : !emitc.lvalue<f32>}];
}

def EmitC_AssignOp : EmitC_Op<"assign", [
    Requires<"cannot assign to block argument", CPred<"op.var(ir).defining_op(ir).is_some()">>]> {
  let summary = "write to an lvalue";
  let meaning = "The statement `var = value;`.";
  let arguments = (ins Arg<EmitC_LValueType, "", [MemWrite]>:$var, EmitCType:$value);
  let assemblyFormat = "$value `:` type($value) `to` $var `:` type($var) attr-dict";
  let hasVerifier = 1;
  let parameters = "%p: !emitc.ptr<f32>, %x: f32";
  let usage = [{%place = emitc.dereference %p : !emitc.ptr<f32>
      emitc.assign %x : f32 to %place : !emitc.lvalue<f32>}];
}

defvar EmitC_SameReferent = "input and result reference the same type";

def EmitC_AddressOfOp : EmitC_Op<"address_of", [
    EmitC_Inert,
    TypesMatchWith<EmitC_SameReferent, "reference", "result",
        "LValueType::cast(context, ty).map(|ty| *PointerType::new(context, ty.value_type(context)))">]> {
  let summary = "the operator &";
  let meaning = "A pointer to the lvalue.";
  let arguments = (ins EmitC_LValueType:$reference);
  let results = (outs EmitC_PointerType:$result);
  let assemblyFormat = "$reference `:` qualified(type($reference)) attr-dict";
  let c = CValue<"&$0", 15>;
  let usage = [{%x = "emitc.variable"() {value = 1 : i8} : () -> !emitc.lvalue<i8>
    %0 = emitc.address_of %x : !emitc.lvalue<i8>}];
}

def EmitC_DereferenceOp : EmitC_Op<"dereference", [
    TypesMatchWith<EmitC_SameReferent, "pointer", "result",
        "PointerType::cast(context, ty).map(|ty| *LValueType::new(context, ty.pointee(context)))">]> {
  let summary = "the unary operator *";
  let meaning = "The lvalue that the pointer points to.";
  let arguments = (ins EmitC_PointerType:$pointer);
  let results = (outs EmitC_LValueType:$result);
  let assemblyFormat = "$pointer `:` qualified(type($pointer)) attr-dict";
  let c = CPlace<"*$0", 15>;
  let parameters = "%p: !emitc.ptr<i16>";
  let usage = "%0 = emitc.dereference %p : !emitc.ptr<i16>";
}

class EmitC_Applies<string symbol>
    : EntityPred<"applicableOperator", EqualsPred<"\"" # symbol # "\"">>;

def EmitC_ApplyOp : EmitC_Op<"apply", [
    DeclareOpInterfaceMethods<CExpressionInterface>,
    Requires<"applicable operator must not be empty", Neg<EmitC_Applies<"">>>,
    Requires<"applicable operator is illegal", Or<[EmitC_Applies<"&">, EmitC_Applies<"*">]>>,
    Requires<"operand type must be an lvalue when applying `&`",
             Implies<EmitC_Applies<"&">, TypeIsPred<"operand", EmitC_LValueType>>>,
    Requires<"result type must be a pointer when applying `&`",
             Implies<EmitC_Applies<"&">, TypeIsPred<"result", EmitC_PointerType>>>,
    Requires<"operand type must be a pointer when applying `*`",
             Implies<EmitC_Applies<"*">, TypeIsPred<"operand", EmitC_PointerType>>>]> {
  let summary = "the operator & or *, by name";
  let meaning = "The older way to take an address, or to read through a pointer.";
  let arguments = (ins StrAttr:$applicableOperator, EmitC_ValueOrLValue:$operand);
  let results = (outs EmitCType:$result);
  let assemblyFormat =
      "$applicableOperator `(` $operand `)` attr-dict `:` functional-type($operand, results)";
  let c = CValue<"$applicableOperator$0", 15>;
  let parameters = "%p: !emitc.ptr<i16>";
  let usage = [{%0 = emitc.apply "*"(%p) : (!emitc.ptr<i16>) -> i16}];
}

def EmitC_SubscriptOp : EmitC_Op<"subscript"> {
  let summary = "the operator []";
  let meaning = "An element. An array takes an index for each dimension, and a pointer takes one.";
  let arguments = (ins AnyTypeOf<[EmitC_ArrayType, EmitC_OpaqueType, EmitC_PointerType]>:$value,
                       Variadic<EmitCType>:$indices);
  let results = (outs EmitC_LValueType:$result);
  let assemblyFormat = "$value `[` $indices `]` attr-dict `:` functional-type(operands, results)";
  let c = CPlace<"$0$subscripts">;
  let hasVerifier = 1;
  let parameters = "%row: !emitc.array<8xf32>, %i: index";
  let usage = "%0 = emitc.subscript %row[%i] : (!emitc.array<8xf32>, index) -> !emitc.lvalue<f32>";
}

class EmitC_MemberAccess<string mnemonic, string symbol, list<Type> holders, string example>
    : EmitC_Op<mnemonic> {
  let summary = "the operator " # symbol;
  let meaning = "The named member of a struct or a class, as in `s" # symbol # "x`.";
  let arguments = (ins StrAttr:$member, EmitC_LValueOf<holders>:$operand);
  let results = (outs EmitC_Storage);
  let c = CPlace<"$0" # symbol # "$member">;
  let usage = [{%s = "emitc.variable"() {value = #emitc.opaque<"">} : () -> }] # example #
              "\n    %0 = \"emitc." # mnemonic # [{"(%s) {member = "x"} : (}] # example #
              ") -> !emitc.lvalue<f32>";
}

def EmitC_MemberOp
    : EmitC_MemberAccess<"member", ".", [EmitC_OpaqueType], [{!emitc.lvalue<!emitc.opaque<"point">>}]>;
def EmitC_MemberOfPtrOp
    : EmitC_MemberAccess<"member_of_ptr", "->", [EmitC_OpaqueType, EmitC_PointerType],
                         [{!emitc.lvalue<!emitc.ptr<!emitc.opaque<"point">>>}]>;

def EmitC_GlobalOp : EmitC_Op<"global", [Symbol]> {
  let summary = "global variable";
  let meaning = "Defines a variable outside any function or, with `extern`, declares one.";
  let arguments = (ins SymbolNameAttr:$sym_name, TypeAttr:$type,
                       OptionalAttr<EmitC_OpaqueOrTypedAttr>:$initial_value,
                       UnitAttr:$extern_specifier, UnitAttr:$static_specifier,
                       UnitAttr:$const_specifier);
  let assemblyFormat = [{
    (`extern` $extern_specifier^)? (`static` $static_specifier^)? (`const` $const_specifier^)?
    $sym_name `:` custom<TypeAndInitializer>($type, $initial_value) attr-dict
  }];
  let hasVerifier = 1;
  let usage = "emitc.global static const @primes : !emitc.array<3xi8> = dense<[2, 3, 5]>";
}

def EmitC_GetGlobalOp
    : EmitC_Op<"get_global", [Pure, DeclareOpInterfaceMethods<SymbolUserOpInterface>]> {
  let summary = "global variable as an lvalue";
  let meaning = "The named global: an array as it is, and anything else as an lvalue.";
  let arguments = (ins FlatSymbolRefAttr:$name);
  let results = (outs EmitC_Storage:$result);
  let assemblyFormat = "$name `:` type($result) attr-dict";
  let c = CPlace<"$name", 17>;
  let usage = [{emitc.global @calls : i32 = 0
    %0 = emitc.get_global @calls : !emitc.lvalue<i32>}];
}

#endif
