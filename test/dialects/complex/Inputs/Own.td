include "mlir/IR/OpBase.td"

class OwnAdd<Dialect dialect> : Op<dialect, "add"> {
  let arguments = (ins AnyType:$lhs, AnyType:$rhs);
  let results = (outs AnyType:$result);
}

def OwnComplex : Dialect { let name = "complex"; }
def OwnIndex : Dialect { let name = "index"; }
def OwnComplex_AddOp : OwnAdd<OwnComplex>;
def OwnIndex_AddOp : OwnAdd<OwnIndex>;
