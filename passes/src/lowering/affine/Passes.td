include "mlir/Pass/PassBase.td"

def LowerAffine : Pass<"lower-affine"> {
  let summary = "Lower the affine dialect to arith, memref and scf";
  let description = [{
    `affine.vector_load` and `affine.vector_store` are refused, because they need the `vector`
    dialect. So is a division by a constant that is not positive.
  }];
}
