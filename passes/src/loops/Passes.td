// The passes that make loops over memrefs run fast. None changes the order of the operations on any
// one element, so results keep every bit.
include "mlir/Pass/PassBase.td"

def RaiseScfToAffine : Pass<"raise-scf-to-affine", "func.func"> {
  let summary = "Turn scf.for, memref.load and memref.store into affine ops where those are valid";
  let description = [{
    A loop needs a constant step, and bounds that are dimensions or symbols. An access in an affine loop
    needs indices that are such values, or sums and constant multiples of them that cannot overflow.
  }];
}

def ScfIfToSelect : Pass<"scf-if-to-select", "func.func"> {
  let summary = "Compute both sides of a small scf.if, and choose with arith.select";
  let description = "Both sides must be cheap arithmetic on scalars that cannot trap.";
  let options = [Option<"max_ops", "max-ops", "u32", "6", "The most ops on both sides together">];
}

def AffineLoopInterchange : Pass<"affine-loop-interchange", "func.func"> {
  let summary = "Order the loops of each perfect nest for vectors and registers";
  let description = [{
    The parallel loop that walks through memory most directly becomes the last of the parallel loops.
    If another parallel loop reads the same elements over and over, as in a contraction, the loops that
    are not parallel go innermost. Those always keep their order.
  }];
}

def AffineCacheTile : Pass<"affine-cache-tile", "func.func"> {
  let summary = "Split large contractions into tiles whose operands stay in the caches";
  let description = [{
    Takes a perfect nest in which parallel loops, around a reduction, each read an operand again that
    another walks through. It tiles the first reduction loop and one parallel loop other than the last,
    each if it may have more than two tiles. If the operand that those two walk through is transposed,
    each tile of it is first copied into a buffer on the heap.
  }];
  let options = [
    Option<"cache_size", "cache-size", "u32", "512", "A nest is left alone if each operand fits in so many KiB">,
    Option<"parallel_tile_size", "parallel-tile-size", "u32", "504",
           "The iterations of the parallel loop in a tile. It can be jammed only by a factor of this">,
    Option<"reduction_tile_size", "reduction-tile-size", "u32", "1024",
           "The iterations of all reduction loops in a tile">
  ];
}

def AffineDataCopyGenerate : Pass<"affine-data-copy-generate", "func.func"> {
  let summary = "Pack what a nest reads over and over into contiguous panels";
  let description = [{
    Splits the last parallel loop of a nest into panels of four vector registers, and moves the loop over
    panels outside those that reuse an operand. Each panel of that operand is first copied into a buffer
    of its own. That is done if the operand is too large for the cache, or is not read along its rows.
  }];
  let options = [
    Option<"fast_mem_capacity", "fast-mem-capacity", "u32", "32", "The size of the nearest cache, in KiB">,
    Option<"vector_bits", "vector-bits", "u32", "128", "The width of a vector register">
  ];
}

def AffineVectorize : Pass<"affine-super-vectorize", "func.func"> {
  let summary = "Run several iterations of a parallel affine loop in the lanes of vectors";
  let description = [{
    Takes the innermost parallel loop along which each access stays in place or moves to the next
    element. It may hold other loops, such as those of a reduction. A vector fills up to four registers.
    Shorter vectors and a scalar loop take the iterations that are left over.
  }];
  let options = [
    Option<"vector_bits", "vector-bits", "u32", "128", "The width of a vector register">,
    Option<"virtual_vector_size", "virtual-vector-size", "u32", "0",
           "The number of lanes, or 0 to choose it for each loop">
  ];
}

def AffineLoopUnrollAndJam : Pass<"affine-loop-unroll-jam", "func.func"> {
  let summary = "Run several iterations of a parallel affine loop within one copy of its inner loops";
  let description = [{
    Takes the nearest parallel loop around each reduction for which two to four iterations fit in the
    registers. They share the loads that do not depend on it. A nest that runs briefly is left alone.
  }];
  let options = [
    Option<"unroll_jam_factor", "unroll-jam-factor", "u32", "0",
           "The number of copies, around any innermost loop; or 0 to choose it for each reduction">,
    Option<"registers", "registers", "u32", "16", "The number of vector registers">,
    Option<"vector_bits", "vector-bits", "u32", "128", "The width of each">
  ];
}

def AffinePromoteAccumulators : Pass<"affine-promote-accumulators", "func.func"> {
  let summary = "Carry an element that affine loops update in place through iter_args";
  let description = [{
    The element, or vector, is loaded before the loops and stored after them. Loops that may not run
    are put under an `scf.if` first.
  }];
}

def BufferLoopHoisting : Pass<"buffer-loop-hoisting", "func.func"> {
  let summary = "Allocate once, around a loop, the buffers that each iteration allocates and frees";
  let description = "It takes private buffers of static size, up to 64 MiB for each loop.";
}
