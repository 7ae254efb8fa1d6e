// The vector dialect.
#ifndef VECTOR_DIALECT_TD
#define VECTOR_DIALECT_TD

include "vector/Base.td"
include "vector/Arithmetic.td"
include "vector/Masks.td"
include "vector/Memory.td"
include "vector/Shapes.td"

#endif
