// The arith dialect, with all of its ops and patterns.
#ifndef ARITH_DIALECT_TD
#define ARITH_DIALECT_TD

include "Base.td"
include "Canonicalize.td"
include "CastOps.td"
include "CompareOps.td"
include "ConstantOp.td"
include "FloatOps.td"
include "IntegerOps.td"

#endif
