include "mlir/Pass/PassBase.td"

def LimitSize : Pass<"limit-size"> {
  let summary = "Refuse IR that has too many ops";
  let options = [Option<"most", "most", "usize", "100", "The most ops to allow">];
}
