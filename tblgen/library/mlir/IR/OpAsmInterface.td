// An op's say in how its values and blocks are named in text.
#ifndef MLIR_IR_OPASMINTERFACE_TD
#define MLIR_IR_OPASMINTERFACE_TD

include "mlir/IR/OpBase.td"

def OpAsmOpInterface : OpInterface<"OpAsmOpInterface">;
def OpAsmTypeInterface : TypeInterface<"OpAsmTypeInterface">;
def OpAsmAttrInterface : AttrInterface<"OpAsmAttrInterface">;

#endif
