// The math dialect, with all of its ops.
#ifndef MATH_DIALECT_TD
#define MATH_DIALECT_TD

include "Base.td"
include "ElementaryOps.td"
include "FloatOps.td"
include "IntegerOps.td"

#endif
