// The options that the lowerings to the llvm dialect share.
#ifndef LOWERING_LLVM_OPTIONS_TD
#define LOWERING_LLVM_OPTIONS_TD

include "mlir/Pass/PassBase.td"

def IndexBitwidth : Option<"index_bitwidth", "index-bitwidth", "u32", "0",
                           "The bits of an index: 8, 16, 32 or 64, for which 0 stands too">;

#endif
