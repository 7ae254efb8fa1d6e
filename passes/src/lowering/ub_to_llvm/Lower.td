// convert-ub-to-llvm.
include "lowering/llvm/Options.td"

def ConvertUbToLlvm : Pass<"convert-ub-to-llvm"> {
  let summary = "Lower poison and unreachable code to the llvm dialect";
  let options = [IndexBitwidth];
}
