#ifndef CF_DIALECT_TD
#define CF_DIALECT_TD

include "mlir/IR/OpBase.td"

def ControlFlow_Dialect : Dialect {
  let name = "cf";
  let summary = "Branches between the blocks of a region";
  let rustPath = "::toy_opdefs::cf";
  let traits = [ExactFormats, Inlinable];
}

include "cf/Ops.td"
include "cf/Canonicalize.td"

#endif
