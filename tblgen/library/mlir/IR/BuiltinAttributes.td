// The builtin attributes, as constraints under the names of MLIR's definitions.
#ifndef MLIR_IR_BUILTINATTRIBUTES_TD
#define MLIR_IR_BUILTINATTRIBUTES_TD

include "mlir/IR/BuiltinAttributeInterfaces.td"
include "mlir/IR/BuiltinDialect.td"
include "mlir/IR/OpAsmInterface.td"

def Builtin_AffineMapAttr : WrappedAttr<AffineMapAttr>;
def Builtin_ArrayAttr : WrappedAttr<ArrayAttr>;
def Builtin_DenseArray : AttrOfClass<"DenseArray", "dense array attribute">;
def Builtin_DenseIntOrFPElementsAttr : AttrOfClass<"DenseElements", "dense elements attribute"> {
  let predicate = And<[AttrClassPred<"DenseElements">, Neg<StringElementsAttr.predicate>]>;
}
def Builtin_DictionaryAttr : WrappedAttr<DictionaryAttr>;
def Builtin_FloatAttr : AttrOfClass<"Float", "float attribute">;
def Builtin_IntegerAttr : WrappedAttr<APIntAttr>;
def Builtin_IntegerSetAttr : WrappedAttr<IntegerSetAttr>;
def Builtin_StringAttr : WrappedAttr<StrAttr>;
def Builtin_SymbolRefAttr : WrappedAttr<SymbolRefAttr>;
def Builtin_TypeAttr : WrappedAttr<TypeAttr>;
def Builtin_UnitAttr : WrappedAttr<UnitAttr>;
def StridedLayoutAttr : AttrOfClass<"StridedLayout", "strided layout attribute">;
def Builtin_DenseStringElementsAttr : WrappedAttr<StringElementsAttr>;
def Builtin_DenseResourceElementsAttr : AttrOfClass<"DenseResourceElements", "dense resource attribute">;
def Builtin_SparseElementsAttr : AttrOfClass<"SparseElements", "sparse elements attribute">;
def Builtin_OpaqueAttr : AttrOfClass<"Opaque", "opaque attribute">;

// MLIR declares the attributes above with these.
class Builtin_Attr<string name, string keyword, list<Trait> defTraits = [], string cppBase = "">
    : AttrDef<Builtin_Dialect, name, defTraits> {
  let mnemonic = keyword;
}
def Builtin_DenseArrayRawDataParameter : ArrayRefParameter<"char">;

#endif
