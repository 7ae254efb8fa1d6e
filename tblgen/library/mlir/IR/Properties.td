// MLIR's simple properties. Each is stored as the attribute that the generic form shows for it.
#ifndef MLIR_IR_PROPERTIES_TD
#define MLIR_IR_PROPERTIES_TD

include "mlir/IR/CommonAttrConstraints.td"

class Property<Attr stored> : WrappedAttr<stored> {
  let defaultValue = stored.defaultValue;
  let isOptional = stored.isOptional;
}

def I32Prop : Property<I32Attr> { let summary = "int32_t"; }
def I64Prop : Property<I64Attr> { let summary = "int64_t"; }
def BoolProp : Property<BoolAttr> { let summary = "boolean"; }
def StringProp : Property<StrAttr> { let summary = "string"; }
def UnitProp : Property<UnitAttr> { let summary = "unit property"; }

class DefaultValuedProp<Property base, string default = "", string cppDefault = "">
    : Property<DefaultValuedAttr<base, default>> {
  string storageTypeValueOverride = cppDefault;
}
class OptionalProp<Property base> : Property<OptionalAttr<base>>;
class ConfinedProp<Property base, Pred pred, string desc = ""> : Property<base> {
  let predicate = And<[base.predicate, pred]>;
  let summary = !if(!empty(desc), base.summary, desc);
}
class ArrayProp<Property element, string desc = "">
    : Property<TypedArrayAttrBase<element, !if(!empty(desc), "array of " # element.summary, desc)>>;
class IntArrayProp<Property element, string desc = "">
    : Property<DenseArrayAttrBase<element.valueType>> {
  let summary = !if(!empty(desc), "array of " # element.summary, desc);
}

#endif
