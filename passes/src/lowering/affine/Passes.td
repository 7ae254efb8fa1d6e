include "mlir/Pass/PassBase.td"

def LowerAffine : Pass<"lower-affine"> {
  let summary = "Lower the affine dialect to arith, memref and scf";
  let description = "A division by a constant that is not positive is refused.";
}
