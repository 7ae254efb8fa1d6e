include "mlir/Pass/PassBase.td"

def LowerToLlvm : Pass<"lower-to-llvm", "builtin.module"> {
  let summary = "Lower any mix of dialects the whole way to the llvm dialect";
  let description = [{
    Runs every lowering that is registered. For our dialects, that does the work of
    `lower-to-affine`, `lower-affine`, `convert-scf-to-cf`, `convert-to-llvm` and
    `reconcile-unrealized-casts`, and turns `toy.print` into calls of `printf`. Toy code that is still
    generic is inlined and gets its shapes first. An op that cannot be lowered is an error that says why.
  }];
}
