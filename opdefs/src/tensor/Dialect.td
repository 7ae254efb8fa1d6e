// The tensor dialect.
#ifndef TENSOR_DIALECT_TD
#define TENSOR_DIALECT_TD

include "tensor/Base.td"
include "tensor/Elements.td"
include "tensor/Shapes.td"
include "tensor/Slices.td"

#endif
