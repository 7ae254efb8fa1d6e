// The passes that lead to the emitc dialect, and the rewrites that are declared.
include "Arith.td"
include "Math.td"
include "mlir/Pass/PassBase.td"

def ConvertArithToEmitC : Pass<"convert-arith-to-emitc"> {
  let summary = "Lower scalar arith ops to C operators";
  let description = "Integers that may wrap are computed as unsigned, and `index` becomes `size_t`.";
}

def ConvertMathToEmitC : Pass<"convert-math-to-emitc"> {
  let summary = "Lower scalar math ops to calls of the C library";
  let options = [
    Option<"language_target", "language-target", "String", "\"c99\"",
           "Whose names to call: c99 (sinf) or cpp11 (std::sin)">
  ];
}

def ConvertScfToEmitC : Pass<"convert-scf-to-emitc"> {
  let summary = "Lower structured loops and conditionals to C statements";
  let description = "Results and loop-carried values become variables that are assigned and loaded.";
}

def ConvertMemRefToEmitC : Pass<"convert-memref-to-emitc"> {
  let summary = "Lower memrefs of static shape to C arrays or pointers";
  let description = [{
    Memrefs become arrays if those can express every one of them, and else all become pointers.
  }];
  let options = [
    Option<"lower_to_cpp", "lower-to-cpp", "bool", "false", "Include <cstdlib>, not <stdlib.h>">
  ];
}

def ConvertFuncToEmitC : Pass<"convert-func-to-emitc"> {
  let summary = "Lower functions and calls to their emitc counterparts";
  let description = "A function with several results hands them back through pointers.";
}

def ConvertToEmitC : Pass<"convert-to-emitc"> {
  let summary = "Lower the arith, math, scf, memref and func dialects to emitc in one sweep";
  let options = [
    ListOption<"filter_dialects", "filter-dialects", "String", "Lower only these dialects">
  ];
}

def LowerToEmitC : Pass<"lower-to-emitc", "builtin.module"> {
  let summary = "Lower Toy or the core dialects to a whole C program";
  let description = [{
    The program brings its own includes and prototypes, has valid names, and is both C11 and C++.
  }];
}

def FormExpressions : Pass<"form-expressions"> {
  let summary = "Join emitc operators into expressions, so that the C needs fewer variables";
}
