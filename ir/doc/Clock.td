include "mlir/IR/OpBase.td"

def Clock_Dialect : Dialect { let name = "clock"; }

def Clock_NowOp : Op<Clock_Dialect, "now"> {
  let arguments = (ins StrAttr:$zone);
  let results = (outs I64:$seconds);
  let assemblyFormat = "`in` $zone attr-dict";
}
