// The index dialect, with its ops and its way down.
#ifndef INDEX_DIALECT_TD
#define INDEX_DIALECT_TD

include "Ops.td"
include "Patterns.td"

#endif
