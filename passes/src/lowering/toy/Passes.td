include "mlir/Pass/PassBase.td"

def LowerToAffine : Pass<"lower-to-affine"> {
  let aliases = ["toy-to-affine"];
  let summary = "Turn Toy ops into affine loops over memrefs";
  let description = [{
    Gives each tensor a buffer and each op a loop nest; `toy.func` becomes `func.func`. Only
    `toy.print` remains, on a memref. Calls must have been inlined and shapes inferred. A constant of
    more than 64 different elements becomes a `memref.global`.
  }];
}
