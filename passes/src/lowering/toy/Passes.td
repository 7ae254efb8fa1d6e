include "mlir/Pass/PassBase.td"
include "affine/Dialect.td"
include "toy/Dialect.td"

def LowerToAffine : Pass<"lower-to-affine"> {
  let aliases = ["toy-to-affine"];
  let summary = "Turn Toy ops into affine loops over memrefs";
  let description = [{
    Gives each tensor a buffer and each op a loop nest; `toy.func` becomes `func.func`. Only
    `toy.print` remains, on a memref. Calls must have been inlined and shapes inferred. A constant of
    more than 64 different elements becomes a `memref.global`.
  }];
}

def ToyOutline : Pass<"toy-outline"> {
  let summary = "Shorten the long functions that lower-to-affine makes";
  let description = [{
    Reuses freed buffers, and moves each loop nest, print and run of stores into a function, which
    equal ones share. Long runs of calls move into functions too. The back ends then need far less
    memory. Run it on a module, after the affine passes, which do not look into calls.
  }];
  let options = [
    Option<"max_ops", "max-ops", "u32", "1000",
           "Leave a function alone if it has at most this many ops outside loops">
  ];
}

def LowerToy : Pass<"lower-toy">, Lowers<Toy_Dialect, [Affine_Dialect]> {
  let summary = "Lower Toy to affine loops, however generic it still is";
  let description = [{
    Does what `lower-to-affine` does, after inlining and shape inference if the program still needs
    those. Only `toy.print`, on memrefs, remains.
  }];
}
