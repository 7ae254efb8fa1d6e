// The passes that lead to the llvm dialect and belong to no other lowering.

include "lowering/llvm/Options.td"

def ConvertFuncToLlvm : Pass<"convert-func-to-llvm", "builtin.module"> {
  let summary = "Lower functions and calls to the llvm dialect";
  let description = [{
    Follows MLIR's calling convention: a memref is passed as the fields of its descriptor, and
    several results are returned in one structure. A function with the attribute
    `llvm.emit_c_interface` also gets, or if it has no body calls, `_mlir_ciface_NAME`, which takes
    pointers to descriptors and stores a structure result through its first argument.
  }];
  let options = [
    Option<"use_bare_ptr_memref_call_conv", "use-bare-ptr-memref-call-conv", "bool", "false",
           "Pass each memref as one pointer, as the attribute llvm.bareptr asks for one function">,
    IndexBitwidth
  ];
}

def ConvertCfToLlvm : Pass<"convert-cf-to-llvm", "builtin.module"> {
  let summary = "Lower branches and assertions to the llvm dialect";
  let description = "An assertion that fails prints its message and aborts.";
  let options = [IndexBitwidth];
}

def ConvertToLlvm : Pass<"convert-to-llvm", "builtin.module"> {
  let summary = "Lower every op that has a direct counterpart in the llvm dialect";
  let description = [{
    Runs the lowerings of func, cf, arith, complex, index, math, memref and ub together. Other ops,
    such as loops, stay; `lower-to-llvm` takes those down as well.
  }];
}

def RequestCWrappers : Pass<"llvm-request-c-wrappers", "func.func"> {
  let summary = "Give each function the attribute llvm.emit_c_interface";
  let description = "`convert-func-to-llvm` then adds `_mlir_ciface_NAME`, or calls it if the function has no body.";
}
