// Functions.
#ifndef MLIR_INTERFACES_FUNCTIONINTERFACES_TD
#define MLIR_INTERFACES_FUNCTIONINTERFACES_TD

include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/CallInterfaces.td"

def FunctionOpInterface : OpInterface<"FunctionOpInterface", [Symbol, CallableOpInterface]> {
  let description = [{
    A named function with one region. Its entry block takes the arguments of its signature, and
    `arg_attrs` and `res_attrs` hold a dictionary for each argument and result.
  }];
  let verifier = "::toy_ir::interfaces::verify_function";
}

def HasLinkage : NativeOpTrait<"HasLinkage"> {
  let description = [{
    A function that says in a way of its own who may see it. Unlike others, it may be public and have
    no body.
  }];
}

#endif
