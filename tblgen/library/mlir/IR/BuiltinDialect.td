// The dialect that is always there. Its members are not declared, but built into the IR.
#ifndef MLIR_IR_BUILTINDIALECT_TD
#define MLIR_IR_BUILTINDIALECT_TD

include "mlir/IR/OpBase.td"

def Builtin_Dialect : Dialect {
  let name = "builtin";
  let cppNamespace = "::mlir";
}

#endif
