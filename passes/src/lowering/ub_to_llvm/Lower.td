// convert-ub-to-llvm.
include "mlir/Pass/PassBase.td"

def ConvertUbToLlvm : Pass<"convert-ub-to-llvm"> {
  let summary = "Lower poison and unreachable code to the llvm dialect";
}
