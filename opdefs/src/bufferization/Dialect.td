// The bufferization dialect.
#ifndef BUFFERIZATION_DIALECT_TD
#define BUFFERIZATION_DIALECT_TD

include "bufferization/Interfaces.td"
include "bufferization/Ops.td"

#endif
