include "mlir/IR/BuiltinDialect.td"
include "mlir/Pass/PassBase.td"

def OneShotBufferize : Pass<"one-shot-bufferize", "builtin.module"> {
  let summary = "Turn tensors into memrefs, and write in place wherever that changes no result";
  let description = [{
    An op writes into the buffer of its destination unless a tensor in that buffer is still to be read, or the buffer is
    a constant's. Then it gets a new one, into which the elements that it needs are copied. A function may overwrite an
    argument unless that has `bufferization.writable = false`. The pass frees nothing.
  }];
  let options = [
    Option<"bufferize_function_boundaries", "bufferize-function-boundaries", "bool", "false",
           "Also change the signatures of functions, and their calls">,
    Option<"function_boundary_type_conversion", "function-boundary-type-conversion", "String", "\"infer-layout-map\"",
           "Their layouts: infer-layout-map, identity-layout-map or fully-dynamic-layout-map">,
    Option<"allow_unknown_ops", "allow-unknown-ops", "bool", "false", "Leave an op that cannot be bufferized on tensors">,
    Option<"unknown_type_conversion", "unknown-type-conversion", "String", "\"fully-dynamic-layout-map\"",
           "The layout of a tensor that comes from such an op">,
    ListOption<"dialect_filter", "dialect-filter", "String", "Bufferize only the ops of these dialects">,
    Option<"copy_before_write", "copy-before-write", "bool", "false", "Never write in place">,
    Option<"buffer_alignment", "buffer-alignment", "u32", "64", "The alignment of new buffers, in bytes">,
    Option<"allow_return_allocs_from_loops", "allow-return-allocs-from-loops", "bool", "false",
           "Has no effect: a loop may always yield a new buffer">,
    Option<"analysis_heuristic", "analysis-heuristic", "String", "", "Has no effect: the analysis goes from the top down">
  ];
}

def BufferDeallocationPipeline : Pass<"buffer-deallocation-pipeline", "builtin.module"> {
  let summary = "Free each buffer after its last use";
  let description = [{
    A function borrows its arguments, and its caller owns its results; it returns a copy of a buffer that it does not own.
    Where ownership depends on the path taken, loops and branches carry a flag beside the memref. A buffer that the
    program frees itself, stores, or hands to an op that is not understood is left alone.
  }];
}

def ConvertBufferizationToMemRef : Pass<"convert-bufferization-to-memref"> {
  let summary = "Lower bufferization.clone and bufferization.dealloc";
}

def EmptyTensorToAllocTensor : Pass<"empty-tensor-to-alloc-tensor"> {
  let summary = "Turn each tensor.empty into a bufferization.alloc_tensor";
}

def EliminateEmptyTensors : Pass<"eliminate-empty-tensors"> {
  let summary = "Compute a tensor in the place where it is inserted, rather than in a tensor.empty";
}

def LowerTensors : Pass<"lower-tensors", "builtin.module">, Lowers<Builtin_Dialect, []> {
  let summary = "Turn all tensors into buffers that are freed, as the way down does";
  let description = [{
    Does the work of `convert-elementwise-to-linalg`, `one-shot-bufferize`, `buffer-deallocation-pipeline` and
    `convert-bufferization-to-memref`, and then lowers the ops that this leaves on memrefs. Functions take and return
    row-major memrefs. One that is public does not change its arguments, and its caller frees its results. The memrefs
    that the program had before remain its own business.
  }];
}
