include "mlir/Pass/PassBase.td"

def LookAround : Pass<"look-around"> {
  let summary = "Report the sizes of a function, of its original, and of the module's first function";
}

def Trespass : Pass<"trespass"> {
  let summary = "Change something outside a function";
  let options = [Option<"how", "how", "String", "\"\"", "What to change">];
}
