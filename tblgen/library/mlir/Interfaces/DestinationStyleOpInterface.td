// Accepted so that existing files load. Nothing calls these interfaces.
#ifndef MLIR_INTERFACES_DESTINATIONSTYLEOPINTERFACE_TD
#define MLIR_INTERFACES_DESTINATIONSTYLEOPINTERFACE_TD

include "mlir/IR/OpBase.td"

def DestinationStyleOpInterface : MarkerInterface<"DestinationStyleOpInterface">, VerifiedByCpp;

#endif
