// MLIR's interfaces of builtin attributes, as constraints and as traits of dialect attributes.
#ifndef MLIR_IR_BUILTINATTRIBUTEINTERFACES_TD
#define MLIR_IR_BUILTINATTRIBUTEINTERFACES_TD

include "mlir/IR/OpBase.td"

// Builtin attributes that satisfy `builtin` have the interface without listing it.
class BuiltinAttrInterface<string name, Pred builtin> : AttrInterface<name> {
  let predicate = Or<[builtin, HasTraitPred<name>]>;
}

def TypedAttrInterface : BuiltinAttrInterface<"TypedAttr", AttrClassPred<"Typed">>;
def ElementsAttrInterface : BuiltinAttrInterface<"ElementsAttr", AttrClassPred<"Elements">>;
def MemRefLayoutAttrInterface : BuiltinAttrInterface<"MemRefLayoutAttrInterface",
    Or<[AttrClassPred<"AffineMap">, AttrClassPred<"StridedLayout">]>>;
def BlobAttrInterface : BuiltinAttrInterface<"BlobAttr",
    Or<[AttrClassPred<"DenseArray">, AttrClassPred<"DenseResourceElements">]>>;

#endif
