// Functions and calls.
#ifndef TOY_FUNCTIONS_TD
#define TOY_FUNCTIONS_TD

include "toy/Base.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/FunctionInterfaces.td"

def Toy_FuncOp : Toy_Op<"func", [FunctionOpInterface, IsolatedFromAbove]> {
  let summary = "Toy function";
  let description = [{
    A function that is generic in the shapes of its arguments. Its shapes become known when it is
    inlined.

    ```mlir
    toy.func private @same(%x: tensor<*xf64>) -> tensor<*xf64> {
      toy.return %x : tensor<*xf64>
    }
    ```
  }];
  let arguments = (ins SymbolNameAttr:$sym_name, TypeAttrOf<FunctionType>:$function_type,
                       OptionalAttr<DictArrayAttr>:$arg_attrs, OptionalAttr<DictArrayAttr>:$res_attrs);
  let regions = (region AnyRegion:$body);
  let customSyntax = "::toy_ir::text::FUNCTION_SYNTAX";
}

def Toy_ReturnOp : Toy_Op<"return", [HasParent<"toy.func">, Pure, ReturnLike, Terminator]> {
  let summary = "return from a Toy function";
  let description = [{
    Ends a function, with its result if it has one. The operand may know more of its shape than the
    signature does.

    ```mlir
    toy.func @one() -> tensor<*xf64> {
      %0 = toy.constant dense<1.0> : tensor<f64>
      toy.return %0 : tensor<f64>
    }
    ```
  }];
  let arguments = (ins Optional<Toy_Type>:$input);
  let assemblyFormat = "($input^ `:` type($input))? attr-dict";
  let hasVerifier = 1;
}

def Toy_GenericCallOp : Toy_Op<"generic_call", [DeclareOpInterfaceMethods<CallOpInterface>,
                                                DeclareOpInterfaceMethods<SymbolUserOpInterface>]> {
  let summary = "call of a Toy function";
  let description = [{
    Calls a function with arguments of any shapes that fit its parameters.

    ```mlir
    toy.func private @show(%x: tensor<*xf64>) {
      toy.print %x : tensor<*xf64>
      toy.return
    }
    toy.func @main() {
      %0 = toy.constant dense<[3.0, 4.0]> : tensor<2xf64>
      toy.generic_call @show(%0) : (tensor<2xf64>) -> ()
      toy.return
    }
    ```
  }];
  let arguments = (ins FlatSymbolRefAttr:$callee, Variadic<Toy_Type>:$inputs,
                       OptionalAttr<DictArrayAttr>:$arg_attrs, OptionalAttr<DictArrayAttr>:$res_attrs);
  let results = (outs Optional<Toy_Type>:$output);
  let assemblyFormat = "$callee `(` $inputs `)` attr-dict `:` functional-type($inputs, results)";
}

#endif
