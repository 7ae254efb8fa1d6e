include "lowering/llvm/Options.td"

def ExpandStridedMetadata : Pass<"expand-strided-metadata"> {
  let summary = "Spell out the offsets, sizes and strides of memref views";
  let description = [{
    Turns each `memref.subview`, `memref.expand_shape` and `memref.collapse_shape` into a
    `memref.reinterpret_cast` of numbers that `arith` ops compute, and answers
    `memref.extract_strided_metadata` from the op that made its operand. The lowerings to `llvm` do
    not need this pass.
  }];
}

def MemRefExpand : Pass<"memref-expand"> {
  let summary = "Turn each memref.reshape to a known rank into a memref.reinterpret_cast";
  let description = "The lowerings to `llvm` do not need this pass.";
}

def FinalizeMemRefToLlvm : Pass<"finalize-memref-to-llvm", "builtin.module"> {
  let summary = "Lower the memref dialect to llvm";
  let description = [{
    Memrefs become descriptors, and heap buffers come from `malloc`. If that fails, the program
    says so and exits with status 1. Layouts that are not strided, and DMA ops, are errors.
  }];
  let options = [
    Option<"use_aligned_alloc", "use-aligned-alloc", "bool", "false",
           "Take heap buffers from aligned_alloc, and not from malloc">,
    IndexBitwidth,
    Option<"use_generic_functions", "use-generic-functions", "bool", "false",
           "Call _mlir_memref_to_llvm_alloc, _aligned_alloc and _free in the place of C's functions">
  ];
}
