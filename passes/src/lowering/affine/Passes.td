include "mlir/Pass/PassBase.td"

def LowerAffine : Pass<"lower-affine"> {
  let summary = "Lower the affine dialect to arith, memref and scf";
  let description = "A division by a constant that is not positive is refused.";
}

def AffineExpandIndexOps : Pass<"affine-expand-index-ops"> {
  let summary = "Lower affine.linearize_index and affine.delinearize_index to arith, and nothing else";
  let description = "One stays if an affine map takes its result for a dimension, which that of an arith op cannot be.";
}
