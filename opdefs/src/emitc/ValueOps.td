// Constants, and expressions of several ops.
#ifndef EMITC_VALUEOPS_TD
#define EMITC_VALUEOPS_TD

include "Base.td"

def EmitC_ConstantOp : EmitC_Op<"constant", [
    ConstantLike, DeclareOpInterfaceMethods<CExpressionInterface>,
    Requires<"value must not be empty", Neg<EntityPred<"value", EqualsPred<[{#emitc.opaque<"">}]>>>>]> {
  let summary = "constant";
  let meaning = "A number of the result's type, or any text. The size types take an `index`.";
  let arguments = (ins EmitC_OpaqueOrTypedAttr:$value);
  let results = (outs EmitCType);
  let verifier = "variables::verify_initializer(ir, *op, op.value(ir))";
  let usage = [{%0 = "emitc.constant"() {value = #emitc.opaque<"INT_MAX">} : () -> i32}];
}

def EmitC_LiteralOp : EmitC_Op<"literal", [Pure, EmitC_NotEmpty<"value">]> {
  let summary = "text as a value";
  let meaning = "Text that is repeated at each use, without a variable or parentheses.";
  let arguments = (ins StrAttr:$value);
  let results = (outs EmitCType:$result);
  let assemblyFormat = "$value attr-dict `:` type($result)";
  let c = CPlace<"$value", 17>;
  let usage = [{%0 = emitc.literal "EOF" : i32}];
}

def EmitC_ExpressionOp : EmitC_Op<"expression", [
    IsolatedFromAbove, SingleBlockImplicitTerminator<"emitc.yield">]> {
  let summary = "several operators as one expression";
  let meaning = [{
    The ops in the region are written as one C expression, without variables between them. The
    region sees the operands under their own names. Unless it is `noinline`, an expression with one
    use is written at that use, wherever that keeps the order of effects.
  }];
  let arguments = (ins Variadic<EmitC_ValueOrLValue>:$defs, UnitAttr:$do_not_inline);
  let results = (outs EmitCType:$result);
  let regions = (region SizedRegion<1>:$region);
  let defaultDialect = "emitc";
  let hasCustomAssemblyFormat = 1;
  let regionVerifier = "expression::verify_single_evaluation(ir, op)";
  let hasFolder = 1;
  let hasVerifier = 1;
  let parameters = "%a: f32, %b: f32";
  let usage = [{%0 = emitc.expression %a, %b : (f32, f32) -> f32 {
        %square = mul %a, %a : (f32, f32) -> f32
        %sum = add %square, %b : (f32, f32) -> f32
        yield %sum : f32
      }}];
}

#endif
