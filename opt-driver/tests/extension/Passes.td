include "mlir/Pass/PassBase.td"

def Explode : Pass<"explode", "func.func"> {
  let summary = "Panic";
}
