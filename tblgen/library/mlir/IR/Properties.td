// MLIR's properties. Each is stored as the attribute that the generic form shows for it.
#ifndef MLIR_IR_PROPERTIES_TD
#define MLIR_IR_PROPERTIES_TD

include "mlir/IR/CommonAttrConstraints.td"

// A property of a C++ type. It holds any attribute, and an op that has one needs the generic form.
class Property<string cppStorage = "", string desc = "", string cppName = cppStorage>
    : Attr<TruePred, desc> {
  bit needsCpp = 1;
  string interfaceType = cppName;
  string storageTypeValueOverride = "";
  Property baseProperty = ?;

  // How bytecode holds it: as a "flag", "bool", "integer" or "string"; or the "same" as `encoded`,
  // or as an "optional" one, an "array" or a "dense" array of those. Anything else needs C++.
  string encoding = "";
  Property encoded = ?;

  // C++. A property that sets a parser or a conversion needs it too.
  code parser = "";
  code optionalParser = "";
  code printer = "";
  code convertFromAttribute = "";
  code convertToAttribute = "";
  code assignToStorage = "";
  code hashProperty = "";
  code readFromMlirBytecode = "";
  code writeToMlirBytecode = "";
}

// A property that is this attribute.
class AttrProp<Attr stored, string desc = stored.summary, bit isCpp = 0> : Property<"", desc> {
  let needsCpp = isCpp;
  let predicate = stored.predicate;
  let baseAttr = stored;
  let storageType = stored.storageType;
  let constBuilderCall = stored.constBuilderCall;
  let valueType = stored.valueType;
  let defaultValue = stored.defaultValue;
  let isOptional = stored.isOptional;
}

class IntProp<string cppName, string desc = "">
    : AttrProp<!cond(!match(cppName, "^int(8|16|32)_t$") :
                         NumberAttr<"Integer", !cond(!eq(cppName, "int8_t") : I8, !eq(cppName, "int16_t") : I16, true : I32)>,
                     !eq(cppName, "int64_t") : I64Attr, true : APIntAttr),
               !if(!empty(desc), cppName, desc), !not(!match(cppName, "^int(8|16|32|64)_t$"))> {
  let encoding = "integer";
}
def I32Prop : IntProp<"int32_t">;
def I64Prop : IntProp<"int64_t">;
def BoolProp : AttrProp<BoolAttr, "boolean"> { let encoding = "bool"; }
def StringProp : AttrProp<StrAttr, "string"> { let encoding = "string"; }
def UnitProp : AttrProp<UnitAttr, "unit property"> { let encoding = "flag"; }

class DefaultValuedProp<Property base, string default = "", string cppDefault = "">
    : AttrProp<DefaultValuedAttr<base, default>, base.summary, base.needsCpp> {
  let encoding = "same";
  let encoded = base;
  let storageTypeValueOverride = cppDefault;
}
class OptionalProp<Property base, bit cppDelegates = 1>
    : AttrProp<OptionalAttr<base>, base.summary, base.needsCpp> {
  let encoding = "optional";
  let encoded = base;
}
class ConfinedProp<Property base, Pred pred, string desc = "">
    : AttrProp<base, !if(!empty(desc), base.summary, desc), base.needsCpp> {
  let encoding = "same";
  let encoded = base;
  let predicate = And<[base.predicate, pred]>;
}
class ConstantProp<Property base, string text>
    : ConfinedProp<base, ConstantAttrPred<base, text>, "constant " # text> {
  string value = text;
}
class ArrayProp<Property element = Property<>, string desc = "">
    : AttrProp<TypedArrayAttrBase<element, "">, !if(!empty(desc), "array of " # element.summary, desc),
               element.needsCpp> {
  let encoding = "array";
  let encoded = element;
}
class IntArrayProp<Property element, string desc = "">
    : AttrProp<!if(element.needsCpp, AnyAttr, DenseArrayOf<element.valueType>),
               !if(!empty(desc), "array of " # element.summary, desc), element.needsCpp> {
  let encoding = "dense";
  let encoded = element;
}

// MLIR's older names.
class ArrayProperty<Property element = Property<>, string desc = ""> : ArrayProp<element, desc>;
class ConfinedProperty<Property base, Pred pred, string desc = ""> : ConfinedProp<base, pred, desc>;
class DefaultValuedProperty<Property base, string default = "", string cppDefault = "">
    : DefaultValuedProp<base, default, cppDefault>;
class IntArrayProperty<Property element, string desc = ""> : IntArrayProp<element, desc>;
class IntProperty<string cppName, string desc = ""> : IntProp<cppName, desc>;
class OptionalProperty<Property base, bit cppDelegates = 1> : OptionalProp<base>;
foreach name = ["Bool", "I32", "I64", "String", "Unit"] in
  def name # "Property" : AttrProp<!cast<Property>(name # "Prop")> {
  let encoding = "same";
  let encoded = !cast<Property>(name # "Prop");
}

#endif
