// Functions and calls.
#ifndef FUNC_DIALECT_TD
#define FUNC_DIALECT_TD

include "mlir/IR/OpAsmInterface.td"
include "mlir/IR/PatternBase.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/FunctionInterfaces.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Func_Dialect : Dialect {
  let name = "func";
  let summary = "Functions and calls";
  let rustPath = "::toy_opdefs::func";
  let traits = [ExactFormats, Inlinable];
}

class Func_Op<string mnemonic, list<Trait> traits = []> : Op<Func_Dialect, mnemonic, traits>;

def Func_FuncOp : Func_Op<"func", [AffineScope, AutomaticAllocationScope, FunctionOpInterface,
                                   IsolatedFromAbove]> {
  let summary = "named function";
  let description = [{
    Defines a function or, without a body, declares one that is defined elsewhere; a declaration
    cannot be public. The body sees only its arguments and other symbols. Arguments and results may
    carry attributes whose names start with a dialect's.

    ```mlir
    func.func private @log(f64) -> f64
    func.func @first(%a: i32 {demo.hot}, %b: i32) -> i32 attributes {no_inline} {
      return %a : i32
    }
    ```
  }];
  let arguments = (ins SymbolNameAttr:$sym_name, TypeAttrOf<FunctionType>:$function_type,
                       OptionalAttr<StrAttr>:$sym_visibility, OptionalAttr<DictArrayAttr>:$arg_attrs,
                       OptionalAttr<DictArrayAttr>:$res_attrs, UnitAttr:$no_inline);
  let regions = (region AnyRegion:$body);
  let customSyntax = "::toy_ir::text::FUNCTION_SYNTAX";
  let defaultDialect = "func";
}

def Func_ReturnOp : Func_Op<"return", [HasParent<"func.func">, MemRefsNormalizable, Pure, ReturnLike,
                                       Terminator]> {
  let summary = "return from a function";
  let description = [{
    Leaves the function with one operand for each of its results.

    ```mlir
    func.func @swap(%a: i32, %b: f32) -> (f32, i32) {
      return %b, %a : f32, i32
    }
    ```
  }];
  let arguments = (ins Variadic<AnyType>:$operands);
  let assemblyFormat = "attr-dict ($operands^ `:` type($operands))?";
  let hasVerifier = 1;
}

def Func_CallOp : Func_Op<"call", [DeclareOpInterfaceMethods<CallOpInterface>, MemRefsNormalizable,
                                   DeclareOpInterfaceMethods<SymbolUserOpInterface>]> {
  let summary = "call of a named function";
  let description = [{
    Calls a function of the same symbol table. The types must be exactly the function's.

    ```mlir
    func.func private @scale(f32, i32) -> f32
    func.func @twice(%x: f32, %n: i32) -> f32 {
      %0 = call @scale(%x, %n) : (f32, i32) -> f32
      return %0 : f32
    }
    ```
  }];
  let arguments = (ins FlatSymbolRefAttr:$callee, Variadic<AnyType>:$operands,
                       OptionalAttr<DictArrayAttr>:$arg_attrs, OptionalAttr<DictArrayAttr>:$res_attrs,
                       UnitAttr:$no_inline);
  let results = (outs Variadic<AnyType>);
  let assemblyFormat = "$callee `(` $operands `)` attr-dict `:` functional-type($operands, results)";
}

def Func_CallIndirectOp : Func_Op<"call_indirect", [
    DeclareOpInterfaceMethods<CallOpInterface>,
    PredOpTrait<"callee input types match argument types",
                CPred<"ir.types_of(op.callee_operands(ir))[..] == *op.callee_signature(ir).0">>,
    PredOpTrait<"callee result types match result types",
                CPred<"op.result_types(ir)[..] == *op.callee_signature(ir).1">>]> {
  let summary = "call of a function value";
  let description = [{
    Calls the function that its first operand holds, with the other operands as arguments.

    ```mlir
    func.func @apply(%f: (i32) -> i64, %x: i32) -> i64 {
      %0 = call_indirect %f(%x) : (i32) -> i64
      return %0 : i64
    }
    ```
  }];
  let arguments = (ins FunctionType:$callee, Variadic<AnyType>:$callee_operands,
                       OptionalAttr<DictArrayAttr>:$arg_attrs, OptionalAttr<DictArrayAttr>:$res_attrs);
  let results = (outs Variadic<AnyType>:$results);
  let assemblyFormat = [{
    $callee `(` $callee_operands `)` attr-dict `:`
    custom<CalleeType>(type($callee), type($callee_operands), type($results))
  }];
}

def Func_ConstantOp : Func_Op<"constant", [
    ConstantLike, Pure,
    RefersTo<"value", "func.func", "function_type", "reference to undefined function '${value}'",
             "reference to function with mismatched type">]> {
  let summary = "function as a value";
  let description = [{
    Makes a value of a named function, to pass around or to call with `func.call_indirect`.

    ```mlir
    func.func private @negate(f32) -> f32
    func.func @pick() -> ((f32) -> f32) {
      %f = constant @negate : (f32) -> f32
      return %f : (f32) -> f32
    }
    ```
  }];
  let arguments = (ins FlatSymbolRefAttr:$value);
  let results = (outs AnyType);
  let assemblyFormat = "attr-dict $value `:` type(results)";
  let resultName = "f";
}

def Func_CallOfConstant : Pat<(Func_CallIndirectOp (Func_ConstantOp $callee), $arguments),
                              (Func_CallOp $callee, $arguments)>;

#endif
