// MLIR's interfaces of builtin types, as constraints and as traits of dialect types.
#ifndef MLIR_IR_BUILTINTYPEINTERFACES_TD
#define MLIR_IR_BUILTINTYPEINTERFACES_TD

include "mlir/IR/OpBase.td"

def ValueSemantics : NativeTypeTrait<"ValueSemantics">;

// Builtin types that satisfy `builtin` have the interface without listing it.
class BuiltinTypeInterface<string name, Pred builtin> : TypeInterface<name> {
  let predicate = Or<[builtin, HasTraitPred<name>]>;
}

def FloatTypeInterface : BuiltinTypeInterface<"FloatType", AnyFloat.predicate>;
def ShapedTypeInterface : BuiltinTypeInterface<"ShapedType", IsShapedTypePred>;
def PtrLikeTypeInterface : BuiltinTypeInterface<"PtrLikeTypeInterface", IsBaseMemRefTypePred>;
def VectorElementTypeInterface : BuiltinTypeInterface<"VectorElementTypeInterface",
    Or<[AnyInteger.predicate, Index.predicate, AnyFloat.predicate]>>;
def MemRefElementTypeInterface : TypeInterface<"MemRefElementTypeInterface">;

#endif
