// A dialect with the name of one that took over ops from `std`.

include "mlir/IR/OpBase.td"

def Heir_Dialect : Dialect { let name = "arith"; }
def Heir_ConstantOp : Op<Heir_Dialect, "constant">;
def Heir_DivideOp : Op<Heir_Dialect, "divsi">;
