include "mlir/Pass/PassBase.td"

def Optimize : Pass<"optimize", "builtin.module"> {
  let summary = "Run the scalar optimizations in an order that suits most programs";
  let description = [{
    Promotes variables, inlines small functions, propagates constants and ranges, hoists from loops and
    erases what is dead. It works on any dialect and lowers nothing. Public functions keep their signatures.
  }];
}

def OptimizeLoops : Pass<"optimize-loops", "builtin.module"> {
  let summary = "Turn tensors and structured ops into loops, and make all loops run fast";
  let description = [{
    Fuses element-wise ops, runs the lowerings that lead to loops over memrefs, and then interchanges, tiles,
    packs, vectorizes and jams those. Results keep every bit. Run `optimize` before it, and `lower-to-llvm` after.
  }];
  let options = [Option<"vector_bits", "vector-bits", "u32", "128", "The width of a vector register">];
}
