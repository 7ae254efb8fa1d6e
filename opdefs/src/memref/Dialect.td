// The memref dialect.
#ifndef MEMREF_DIALECT_TD
#define MEMREF_DIALECT_TD

include "memref/Base.td"
include "memref/Allocation.td"
include "memref/Access.td"
include "memref/Casts.td"
include "memref/Dma.td"
include "memref/Queries.td"
include "memref/Views.td"
include "memref/Canonicalize.td"

#endif
