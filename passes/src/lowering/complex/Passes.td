// The passes that lower the complex dialect, and their patterns.
include "Arithmetic.td"
include "Functions.td"
include "mlir/Pass/PassBase.td"

def ConvertComplexToStandard : Pass<"convert-complex-to-standard"> {
  let summary = "Write complex ops as arith and math ops on their two parts";
  let description = [{
    `complex.create`, `complex.re`, `complex.im` and `complex.constant` remain. Functions keep their
    accuracy near zero, and no step overflows long before the result does. Only sums, differences,
    products and negations keep their fast-math flags.
  }];
}

def ConvertComplexToLlvm : Pass<"convert-complex-to-llvm"> {
  let summary = "Lower the complex dialect to llvm";
  let description = [{
    A number becomes a structure of its two parts. Every op is lowered, with the formulas of
    `convert-complex-to-standard`.
  }];
}
