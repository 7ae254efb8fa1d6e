// Functions and calls.
#ifndef EMITC_FUNCTIONOPS_TD
#define EMITC_FUNCTIONOPS_TD

include "Base.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/FunctionInterfaces.td"

def EmitC_FuncOp
    : EmitC_Op<"func", [AutomaticAllocationScope, FunctionOpInterface, HasLinkage,
                        IsolatedFromAbove]> {
  let summary = "function";
  let meaning = "A function with at most one result or, without a body, its prototype.";
  let arguments = (ins SymbolNameAttr:$sym_name, TypeAttrOf<FunctionType>:$function_type,
                       OptionalAttr<StrArrayAttr>:$specifiers, OptionalAttr<DictArrayAttr>:$arg_attrs,
                       OptionalAttr<DictArrayAttr>:$res_attrs);
  let regions = (region AnyRegion:$body);
  let customSyntax = "::toy_ir::text::FUNCTION_SYNTAX";
  let defaultDialect = "emitc";
  let hasVerifier = 1;
  let usage = [{emitc.func @same(%x: i32) -> i32 attributes {specifiers = ["static"]} {
      return %x : i32
    }}];
}

def EmitC_ReturnOp : EmitC_Op<"return", [HasParent<"emitc.func">, Pure, ReturnLike, Terminator]> {
  let summary = "return statement";
  let meaning = "Leaves the function, with a value if it has a result.";
  let arguments = (ins Optional<EmitCType>:$operand);
  let assemblyFormat = "attr-dict ($operand^ `:` type($operand))?";
  let hasVerifier = 1;
  let usage = [{emitc.func @nothing() {
      return
    }}];
}

def EmitC_DeclareFuncOp : EmitC_Op<"declare_func", [
    RefersTo<"sym_name", "emitc.func", "", "'${sym_name}' does not reference a valid function">]> {
  let summary = "prototype of a function";
  let meaning = "Declares an `emitc.func` here, so that it can be called before it is defined.";
  let arguments = (ins FlatSymbolRefAttr:$sym_name);
  let assemblyFormat = "$sym_name attr-dict";
  let usage = [{emitc.declare_func @later
    emitc.func @later() {
      return
    }}];
}

defvar EmitC_CallFormat =
    "$callee `(` $operands `)` attr-dict `:` functional-type($operands, results)";

def EmitC_CallOp : EmitC_Op<"call", [
    CallOpInterface, EmitC_Effectful, DeclareOpInterfaceMethods<SymbolUserOpInterface>]> {
  let summary = "call of a function in the module";
  let meaning = "Calls an `emitc.func`. The types must be exactly the function's.";
  let arguments = (ins FlatSymbolRefAttr:$callee, Variadic<EmitCType>:$operands,
                       OptionalAttr<DictArrayAttr>:$arg_attrs, OptionalAttr<DictArrayAttr>:$res_attrs);
  let results = (outs Variadic<EmitCType>);
  let assemblyFormat = EmitC_CallFormat;
  let usage = [{emitc.func @forever(%n: i32) {
      call @forever(%n) : (i32) -> ()
      return
    }}];
}

def EmitC_CallOpaqueOp : EmitC_Op<"call_opaque", [EmitC_Effectful, EmitC_NotEmpty<"callee">]> {
  let summary = "call of any function or macro";
  let meaning = [{
    Calls what the text names. With `args`, those are the arguments: an `index` among them stands for
    the operand at that position. `template_args` go between angle brackets.
  }];
  let arguments = (ins StrAttr:$callee, OptionalAttr<ArrayAttr>:$args,
                       OptionalAttr<ArrayAttr>:$template_args, Variadic<EmitCType>:$operands);
  let results = (outs Variadic<EmitCType>);
  let assemblyFormat = EmitC_CallFormat;
  let hasVerifier = 1;
  let parameters = "%x: f64";
  let usage = [{%0 = emitc.call_opaque "ldexp"(%x) {args = [0 : index, 3 : i32]} : (f64) -> f64}];
}

#endif
