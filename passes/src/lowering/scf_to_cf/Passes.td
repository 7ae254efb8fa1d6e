include "mlir/Pass/PassBase.td"

def ConvertScfToCf : Pass<"convert-scf-to-cf"> {
  let summary = "Lower structured loops and conditionals to branches between blocks";
  let description = [{
    Parallel loops become sequential ones. The op around each must allow several blocks, so run
    `lower-affine` first. A `memref.alloca_scope` around one becomes a save and a restore of the stack.
  }];
}

def ScfForallToFor : Pass<"scf-forall-to-for"> {
  let summary = "Turn each scf.forall into a nest of scf.for";
  let description = "One with shared outputs is an error: bufferize it first.";
}

def ScfForallToParallel : Pass<"scf-forall-to-parallel"> {
  let summary = "Turn each scf.forall into an scf.parallel";
  let description = "One with shared outputs is an error: bufferize it first.";
}

def ScfParallelForToNestedFors : Pass<"scf-parallel-for-to-nested-fors"> {
  let summary = "Turn each scf.parallel into a nest of scf.for";
}

def ScfForToWhile : Pass<"scf-for-to-while"> {
  let summary = "Turn each scf.for into an scf.while";
}
