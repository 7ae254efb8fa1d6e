// The part of MLIR's llvm dialect that lowering the core dialects produces.
#ifndef LLVM_DIALECT_TD
#define LLVM_DIALECT_TD

include "Base.td"
include "Types.td"
include "Enums.td"
include "Arithmetic.td"
include "Aggregates.td"
include "Memory.td"
include "Control.td"
include "Symbols.td"
include "Intrinsics.td"
include "Vectors.td"
include "Predicated.td"

#endif
