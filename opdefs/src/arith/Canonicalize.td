// Identities between several arith ops.
#ifndef ARITH_CANONICALIZE_TD
#define ARITH_CANONICALIZE_TD

include "CastPatterns.td"
include "ComparePatterns.td"
include "ArithmeticPatterns.td"

#endif
