// The complex dialect.
#ifndef COMPLEX_DIALECT_TD
#define COMPLEX_DIALECT_TD

include "complex/Ops.td"
include "complex/Patterns.td"

#endif
