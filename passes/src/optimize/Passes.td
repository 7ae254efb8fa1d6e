include "mlir/Pass/PassBase.td"

def Optimize : Pass<"optimize", "builtin.module"> {
  let summary = "Run the scalar optimizations in an order that suits most programs";
  let description = [{
    Promotes variables, inlines small functions, propagates constants and ranges, hoists from loops and
    erases what is dead. It works on any dialect and lowers nothing. Public functions keep their signatures.
  }];
}
