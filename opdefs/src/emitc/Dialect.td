// C and C++ as ops.
#ifndef EMITC_DIALECT_TD
#define EMITC_DIALECT_TD

include "Base.td"
include "ControlOps.td"
include "FileOps.td"
include "FunctionOps.td"
include "Operators.td"
include "ValueOps.td"
include "VariableOps.td"

#endif
