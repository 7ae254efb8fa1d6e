// An op's say in how its values are named in text.
#ifndef MLIR_IR_OPASMINTERFACE_TD
#define MLIR_IR_OPASMINTERFACE_TD

include "mlir/IR/OpBase.td"

def OpAsmOpInterface : OpInterface<"OpAsmOpInterface"> {
  let description = [{
    Chooses the names that an op's values are printed with; the generic form ignores them. Without
    this interface, an op's first result takes its `resultName`, and an op that declares several
    results uses their declared names.
  }];
  let defaultsSufficeWith = [];
  let methods = [
    InterfaceMethod<"Names any of the op's results, as in `%c42`. The others get numbers.",
      "()", "nameResults", (ins "&mut ::toy_ir::text::ValueNames":$names), [{ () }]>,
    InterfaceMethod<"Names any of the arguments of the blocks of `region`, one of the op's own.",
      "()", "nameArguments", (ins "Region":$region, "&mut ::toy_ir::text::ValueNames":$names),
      [{ () }]>,
  ];
}
def OpAsmTypeInterface : TypeInterface<"OpAsmTypeInterface">;
def OpAsmAttrInterface : AttrInterface<"OpAsmAttrInterface"> {
  let predicate = Or<[AttrClassPred<"AffineMap">, AttrClassPred<"IntegerSet">,
                      HasTraitPred<"OpAsmAttrInterface">]>;
}

class ResourceHandleParameter<string type, string desc = ""> : AttrOrTypeParameter<type, desc>;

#endif
