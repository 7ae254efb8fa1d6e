include "affine/Dialect.td"
include "linalg/Base.td"
include "mlir/Pass/PassBase.td"

def ConvertLinalgToLoops : Pass<"convert-linalg-to-loops"> {
  let summary = "Turn structured ops on memrefs into scf.for loops";
}

def ConvertLinalgToAffineLoops : Pass<"convert-linalg-to-affine-loops"> {
  let summary = "Turn structured ops on memrefs into affine.for loops";
  let description = "An op whose sizes or memrefs may not be used in affine loops where it stands gets `scf.for` loops.";
}

def ConvertLinalgToParallelLoops : Pass<"convert-linalg-to-parallel-loops"> {
  let summary = "Turn structured ops on memrefs into scf.parallel and scf.for loops";
}

def LowerLinalg : Pass<"lower-linalg">, Lowers<Linalg_Dialect, [Affine_Dialect]> {
  let summary = "Turn linalg's ops on memrefs into loops, as the way down does";
  let description = "As `convert-linalg-to-loops`, but it folds nothing else.";
}

def LinalgGeneralizeNamedOps : Pass<"linalg-generalize-named-ops"> {
  let summary = "Turn each structured op into a linalg.generic";
}

def LinalgFuseElementwiseOps : Pass<"linalg-fuse-elementwise-ops"> {
  let summary = "Compute the elements of a tensor within the one linalg.generic that reads them";
  let description = [{
    The producer is a structured op in the same block, with parallel loops only and no effects. A tensor that is one
    constant throughout becomes a scalar in the body. An op takes no more in once it has 32 operands or 256 ops.
  }];
  let options = [Option<"recompute", "recompute", "bool", "true",
                        "Also take in a producer whose elements would then be computed several times">];
}

def LinalgReuseInputs : Pass<"linalg-reuse-inputs"> {
  let summary = "Make an input that nothing else reads the destination, in the place of a tensor.empty";
  let description = "Bufferization then updates that input in place.";
}

def ConvertElementwiseToLinalg : Pass<"convert-elementwise-to-linalg"> {
  let summary = "Turn element-wise ops on ranked tensors into linalg.generic";
}
