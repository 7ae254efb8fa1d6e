// The linalg dialect.
#ifndef LINALG_DIALECT_TD
#define LINALG_DIALECT_TD

include "linalg/Base.td"
include "linalg/Structured.td"
include "linalg/Named.td"
include "linalg/Convolutions.td"
include "linalg/Others.td"
include "linalg/Canonicalize.td"

#endif
