// The Toy dialect.
#ifndef TOY_DIALECT_TD
#define TOY_DIALECT_TD

include "toy/Elementwise.td"
include "toy/Functions.td"
include "toy/Structs.td"
include "toy/Tensors.td"
include "toy/Canonicalize.td"

#endif
