// The `affine` dialect.
#ifndef AFFINE_DIALECT_TD
#define AFFINE_DIALECT_TD

include "affine/Base.td"
include "affine/Control.td"
include "affine/Index.td"
include "affine/Memory.td"

#endif
