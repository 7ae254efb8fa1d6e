include "mlir/Pass/PassBase.td"

def ConvertMathToLibm : Pass<"convert-math-to-libm", "builtin.module"> {
  let summary = "Turn math ops into calls of the C library";
  let description = [{
    Declares each function as a `func.func`. `f16` and `bf16` are computed as `f32`, and a vector
    is taken apart with ops of the llvm dialect. An op or a type that the library lacks is left
    for `convert-math-to-llvm`.
  }];
}
