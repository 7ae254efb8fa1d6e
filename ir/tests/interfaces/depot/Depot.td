include "mlir/IR/OpBase.td"

def Depot_Dialect : Dialect {
  let name = "depot";
  let dependentDialects = ["::interfaces::mail::dialect"];
}
