// Transformations of affine loops. Each acts only where the dependence and alias analyses prove that
// the program's result stays the same.
include "mlir/Pass/PassBase.td"

def AffineLoopFusion : Pass<"affine-loop-fusion"> {
  let summary = "Merge affine loop nests that use the same buffers";
  let description = [{
    Merges two nests of one block if their outer loops have the same bounds, perhaps in another
    order, and no element would be touched in another order than before. Ops between them move before
    or after the merged nest. A nest that only copies, such as a transposition, is instead read
    through. Run `affine-scalrep` afterwards to remove the buffers that this makes needless.
  }];
  let options = [
    Option<"max_ops", "max-ops", "u32", "512", "The most ops in a merged nest">,
    Option<"whole_nests", "whole-nests", "bool", "false", "Merge all loops of two perfect nests or none, so that they stay perfect">
  ];
  let statistics = [Statistic<"fused", "num-fused", "Nests merged into another">];
}

def AffineScalarReplacement : Pass<"affine-scalrep", "func.func"> {
  let summary = "Forward stored values to loads, and erase needless accesses and buffers";
  let description = [{
    Replaces a load with the value that was last stored to or loaded from its element. Erases a store
    that is overwritten before anything reads it, and a local buffer that is never read.
  }];
}

def AffineLoopInvariantCodeMotion : Pass<"affine-loop-invariant-code-motion", "func.func"> {
  let summary = "Move invariant ops and accesses out of affine loops";
  let description = [{
    Moves pure ops as `loop-invariant-code-motion` does. From a loop that is known to run, it also
    moves a load whose element the loop does not write, and a store whose element nothing else in the
    loop touches.
  }];
}

def AffineLoopTiling : Pass<"affine-loop-tile", "func.func"> {
  let summary = "Split affine loop nests into tiles";
  let description = [{
    Tiles each outermost perfect nest whose bounds do not depend on each other and whose loops may be
    interchanged at will.
  }];
  let options = [
    Option<"tile_size", "tile-size", "u32", "32", "The number of iterations of each loop in a tile">,
    ListOption<"tile_sizes", "tile-sizes", "u32", "The same for each loop, outermost first">
  ];
}

def AffineLoopUnroll : Pass<"affine-loop-unroll", "func.func"> {
  let summary = "Unroll the innermost affine loops";
  let description = [{
    Repeats the body of each innermost loop, and adds a loop for the iterations that are left over.
    A loop is left alone, with a warning, if it would grow past 100,000 ops, or its function by more
    than 1,000,000 and 16 times its size.
  }];
  let options = [
    Option<"unroll_factor", "unroll-factor", "i64", "4", "The number of copies, or -1 to unroll in full">,
    Option<"unroll_up_to_factor", "unroll-up-to-factor", "bool", "false",
           "Unroll in full the loops with fewer iterations than the factor">,
    Option<"unroll_full_threshold", "unroll-full-threshold", "u64", "0",
           "When unrolling in full: every loop of at most this many iterations, innermost or not">
  ];
}

def AffineParallelize : Pass<"affine-parallelize", "func.func"> {
  let summary = "Turn affine loops whose iterations are independent into affine.parallel";
  let description = [{
    Takes each loop that touches memory only through affine loads and stores, if no iteration writes
    what another touches. Two arguments of a function may be the same buffer, unless one has the
    attribute `llvm.noalias`.
  }];
  let options = [
    Option<"max_nested", "max-nested", "u32", "4294967295", "The most parallel loops within each other">,
    Option<"parallel_reductions", "parallel-reductions", "bool", "false",
           "Also take loops that carry sums and the like. Those of floats may then round differently">
  ];
}

def AffineLoopNormalize : Pass<"affine-loop-normalize", "func.func"> {
  let summary = "Let affine loops count from 0 in steps of 1";
  let description = [{
    An `affine.apply` in the body gives the old counter. A loop stays if its lower bound is a `max`, or
    if the distance between its bounds may not fit in an index.
  }];
  let options = [Option<"promote_single_iter", "promote-single-iter", "bool", "false",
                        "Put the body of an affine.for that runs once in its place">];
}
