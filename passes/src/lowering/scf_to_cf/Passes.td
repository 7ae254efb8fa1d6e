include "mlir/Pass/PassBase.td"

def ConvertScfToCf : Pass<"convert-scf-to-cf"> {
  let summary = "Lower structured loops and conditionals to branches between blocks";
  let description = [{
    Parallel loops become sequential ones. The op around each must allow several blocks, so run
    `lower-affine` first. A `memref.alloca_scope` around one becomes a save and a restore of the stack.
  }];
}
