// Constraints on attributes. Their summaries are MLIR's, because diagnostics quote them.
#ifndef MLIR_IR_COMMONATTRCONSTRAINTS_TD
#define MLIR_IR_COMMONATTRCONSTRAINTS_TD

include "mlir/IR/CommonTypeConstraints.td"

class Attr<Pred pred, string desc = ""> : AttrConstraint<pred, desc> {
  string description = "";
  // The builtin class that holds it, such as `IntegerAttr`. This decides its short syntax and its
  // Rust type.
  string storageType = "Attribute";
  // The type of an integer or a float, or of a dense array's elements.
  Type valueType = ?;
  // How a default or a ConstantAttr is spelled: MLIR text around `$0`, such as `#my.level<$0>`.
  // The attributes of this library need none.
  string constBuilderCall = "";
  string defaultValue = "";
  bit isOptional = 0;
  // The attribute that this one wraps.
  Attr baseAttr = ?;

  // Accepted and ignored.
  string returnType = "";
  string convertFromStorage = "";
  string cppNamespace = "";
}

class DialectAttr<Dialect owner, Pred pred, string desc = ""> : Attr<pred, desc> {
  Dialect dialect = owner;
  let cppNamespace = owner.cppNamespace;
}

// Wrappers.

class WrappedAttr<Attr base> : Attr<base.predicate, base.summary> {
  let baseAttr = base;
  let storageType = base.storageType;
  let returnType = base.returnType;
  let constBuilderCall = base.constBuilderCall;
  let valueType = base.valueType;
}

class OptionalAttr<Attr base> : WrappedAttr<base> { let isOptional = 1; }
// The default is stored when none is given.
class DefaultValuedAttr<Attr base, string default> : WrappedAttr<base> {
  let defaultValue = default;
}
// The attribute may be absent, and then reads as the default.
class DefaultValuedOptionalAttr<Attr base, string default> : WrappedAttr<base> {
  let defaultValue = default;
  let isOptional = 1;
}
class DefaultValuedStrAttr<Attr base, string default>
    : DefaultValuedAttr<base, "\"" # default # "\"">;
class DefaultValuedOptionalStrAttr<Attr base, string default>
    : DefaultValuedOptionalAttr<base, "\"" # default # "\"">;

class ConfinedAttr<Attr base, list<AttrConstraint> limits> : WrappedAttr<base> {
  let predicate = And<[base.predicate] # !foreach(limit, limits, limit.predicate)>;
  let summary = !interleave([base.summary] # !foreach(limit, limits, limit.summary), " ");
  let defaultValue = base.defaultValue;
  let isOptional = base.isOptional;
  list<AttrConstraint> attrConstraints = limits;
}

def AnyAttr : Attr<TruePred, "any attribute">;

class AnyAttrOf<list<Attr> attrs, string desc = "", string cppName = "", string cppValue = "">
    : Attr<Or<!foreach(a, attrs, a.predicate)>,
           !if(!empty(desc), !interleave(!foreach(a, attrs, a.summary), " or "), desc)> {
  list<Attr> allowedAttributes = attrs;
  let returnType = cppName;
  let convertFromStorage = cppValue;
}
class AllAttrOf<list<AttrConstraint> limits>
    : AttrConstraint<And<!foreach(limit, limits, limit.predicate)>,
                     !interleave(!foreach(limit, limits, limit.summary), " and ")>;

// An attribute that C++ computes. It is neither stored nor generated.
class DerivedAttr<code cppName, code cppBody, code cppConversion = "">
    : Attr<TruePred, "derived attribute"> {
  code body = cppBody;
  let returnType = cppName;
  let convertFromStorage = cppConversion;
}
class DerivedTypeAttr<code cppBody> : DerivedAttr<"::mlir::Type", cppBody>;

// Simple attributes.

class AttrOfClass<string family, string desc> : Attr<AttrClassPred<family>, desc> {
  let storageType = family # "Attr";
}

def UnitAttr : AttrOfClass<"Unit", "unit attribute"> { let isOptional = 1; }
def BoolAttr : AttrOfClass<"Bool", "bool attribute"> { let valueType = I1; }
def APIntAttr : AttrOfClass<"Integer", "arbitrary integer attribute">;
def LocationAttr : AttrOfClass<"Location", "location attribute">;
def AffineMapAttr : AttrOfClass<"AffineMap", "AffineMap attribute">;
def IntegerSetAttr : AttrOfClass<"IntegerSet", "IntegerSet attribute">;
def SymbolRefAttr : AttrOfClass<"SymbolRef", "symbol reference attribute">;
def FlatSymbolRefAttr : AttrOfClass<"FlatSymbolRef", "flat symbol reference attribute">;

class DictionaryAttrBase<Pred pred, string desc> : Attr<pred, desc> {
  let storageType = "DictionaryAttr";
}
def DictionaryAttr
    : DictionaryAttrBase<AttrClassPred<"Dictionary">, "dictionary of named attribute values">;

// Numbers.

class TypedAttrBase<Type type, string storage, Pred pred, string desc> : Attr<pred, desc> {
  let storageType = storage;
  let valueType = type;
}
class NumberAttr<string family, Type type, string desc = type.summary # " attribute">
    : TypedAttrBase<type, family # "Attr",
                    And<[AttrClassPred<family>, TypeOfPred<type.predicate>]>, desc>;
class SignlessIntegerAttrBase<I type, string desc> : NumberAttr<"Integer", type, desc>;
class SignedIntegerAttrBase<SI type, string desc> : NumberAttr<"Integer", type, desc>;
class UnsignedIntegerAttrBase<UI type, string desc> : NumberAttr<"Integer", type, desc>;
class AnyIntegerAttrBase<AnyI type, string desc> : NumberAttr<"Integer", type, desc>;
class FloatAttrBase<F type, string desc> : NumberAttr<"Float", type, desc>;
class TypedSignlessIntegerAttrBase<I type, string cppName, string desc>
    : SignlessIntegerAttrBase<type, desc>;
class TypedSignedIntegerAttrBase<SI type, string cppName, string desc>
    : SignedIntegerAttrBase<type, desc>;
class TypedUnsignedIntegerAttrBase<UI type, string cppName, string desc>
    : UnsignedIntegerAttrBase<type, desc>;

foreach n = [1, 8, 16, 32, 64] in {
  def AnyI # n # Attr : AnyIntegerAttrBase<AnyI<n>, AnyI<n>.summary # " attribute">;
  def I # n # Attr : SignlessIntegerAttrBase<I<n>, I<n>.summary # " attribute">;
  def SI # n # Attr : SignedIntegerAttrBase<SI<n>, SI<n>.summary # " attribute">;
  def UI # n # Attr : UnsignedIntegerAttrBase<UI<n>, UI<n>.summary # " attribute">;
}
def IndexAttr : NumberAttr<"Integer", Index>;
def F32Attr : FloatAttrBase<F32, "32-bit float attribute">;
def F64Attr : FloatAttrBase<F64, "64-bit float attribute">;

// Strings and types.

def StrAttrPred : AttrClassPred<"String">;
class StringBasedAttr<Pred pred, string desc> : Attr<pred, desc> { let storageType = "StringAttr"; }
def StrAttr : StringBasedAttr<StrAttrPred, "string attribute">;
// A string that a format writes as `@name`.
def SymbolNameAttr : StringBasedAttr<StrAttrPred, "string attribute"> {
  let storageType = "SymbolNameAttr";
}
class TypedStrAttr<Type type>
    : Attr<And<[StrAttrPred, TypeOfPred<type.predicate>]>, "string attribute of " # type.summary>;

class HeldTypeAttr<Pred pred, string desc>
    : Attr<And<[AttrClassPred<"Type">, HeldTypePred<pred>]>, desc> {
  let storageType = "TypeAttr";
}
def TypeAttr : HeldTypeAttr<TruePred, "any type attribute">;
class TypeAttrOf<Type type> : HeldTypeAttr<type.predicate, "type attribute of " # type.summary>;
class TypeAttrBase<string cppName, string desc, Pred pred = TruePred>
    : HeldTypeAttr<And<[CPred<"::llvm::isa<" # cppName # ">($_self)">, pred]>, desc>;

// Elements.

class ElementsAttrBase<Pred pred, string desc> : Attr<pred, desc>;
def ElementsAttr : ElementsAttrBase<AttrClassPred<"Elements">, "constant vector/tensor attribute">;

class DenseElementsAttrOf<Pred element, string noun>
    : ElementsAttrBase<And<[AttrClassPred<"DenseElements">, TypeOfPred<ElementTypePred<element>>]>,
                       noun # " elements attribute">;
class IntElementsAttrBase<Pred pred, string desc>
    : ElementsAttrBase<And<[CPred<"::llvm::isa<::mlir::DenseIntElementsAttr>($_self)">, pred]>, desc>;
class IntElementsAttrOf<int n> : DenseElementsAttrOf<AnyI<n>.predicate, AnyI<n>.summary>;
class SignlessIntElementsAttr<int n> : DenseElementsAttrOf<I<n>.predicate, I<n>.summary>;
class FloatElementsAttr<int n> : DenseElementsAttrOf<F<n>.predicate, F<n>.summary>;
def AnyIntElementsAttr
    : DenseElementsAttrOf<Or<[AnyInteger.predicate, Index.predicate]>, "integer">;
def IndexElementsAttr : DenseElementsAttrOf<Index.predicate, "index">;
def AnyI32ElementsAttr : IntElementsAttrOf<32>;
def AnyI64ElementsAttr : IntElementsAttrOf<64>;
def I32ElementsAttr : SignlessIntElementsAttr<32>;
def I64ElementsAttr : SignlessIntElementsAttr<64>;
def F64ElementsAttr : FloatElementsAttr<64>;
def StringElementsAttr : DenseElementsAttrOf<
    Neg<Or<[AnyInteger.predicate, Index.predicate, AnyFloat.predicate, AnyComplex.predicate]>>,
    "string">;

class RankedElementsAttrOf<string element, string noun, list<int> dims>
    : ElementsAttrBase<
          And<[AttrClassPred<"DenseElements">,
               TypeOfPred<ElementTypePred<EqualsPred<element>>>,
               TypeOfPred<HasShapePred<dims>>]>,
          noun # " elements attribute of shape [" # !interleave(dims, ", ") # "]">;
class RankedSignlessIntElementsAttr<int n, list<int> dims>
    : RankedElementsAttrOf<"i" # n, n # "-bit signless int", dims>;
class RankedFloatElementsAttr<int n, list<int> dims>
    : RankedElementsAttrOf<"f" # n, n # "-bit float", dims>;
class RankedI32ElementsAttr<list<int> dims> : RankedSignlessIntElementsAttr<32, dims>;
class RankedI64ElementsAttr<list<int> dims> : RankedSignlessIntElementsAttr<64, dims>;
class RankedF32ElementsAttr<list<int> dims> : RankedFloatElementsAttr<32, dims>;
class RankedF64ElementsAttr<list<int> dims> : RankedFloatElementsAttr<64, dims>;

// Arrays.

class DenseArrayAttrBase<string cppName, string cppElement, string element>
    : TypedAttrBase<ExactType<element>, "DenseArrayAttr",
                    And<[AttrClassPred<"DenseArray">, ElementTypePred<EqualsPred<element>>]>,
                    element # " dense array attribute">;
class DenseArrayOf<Type element> : DenseArrayAttrBase<"", "", element.builderCall>;
def DenseBoolArrayAttr : DenseArrayOf<I1>;
foreach element = ["I8", "I16", "I32", "I64", "F32", "F64"] in
  def Dense # element # ArrayAttr : DenseArrayOf<!cast<Type>(element)>;

class ArrayAttrBase<Pred pred, string desc> : Attr<pred, desc> { let storageType = "ArrayAttr"; }
def ArrayAttr : ArrayAttrBase<AttrClassPred<"Array">, "array attribute">;

class TypedArrayAttrBase<Attr element, string desc>
    : ArrayAttrBase<And<[ArrayAttr.predicate, EachElementPred<element.predicate>]>, desc> {
  Attr elementAttr = element;
}
def AffineMapArrayAttr : TypedArrayAttrBase<AffineMapAttr, "AffineMap array attribute">;
def BoolArrayAttr : TypedArrayAttrBase<BoolAttr, "1-bit boolean array attribute">;
def DictArrayAttr : TypedArrayAttrBase<DictionaryAttr, "Array of dictionary attributes">;
def F32ArrayAttr : TypedArrayAttrBase<F32Attr, "32-bit float array attribute">;
def F64ArrayAttr : TypedArrayAttrBase<F64Attr, "64-bit float array attribute">;
def FlatSymbolRefArrayAttr
    : TypedArrayAttrBase<FlatSymbolRefAttr, "flat symbol ref array attribute">;
def I32ArrayAttr : TypedArrayAttrBase<I32Attr, "32-bit integer array attribute">;
def I64ArrayAttr : TypedArrayAttrBase<I64Attr, "64-bit integer array attribute">;
def I64SmallVectorArrayAttr : WrappedAttr<I64ArrayAttr>;
def IndexListArrayAttr
    : TypedArrayAttrBase<I64ArrayAttr, "Array of 64-bit integer array attributes">;
def LocationArrayAttr : TypedArrayAttrBase<LocationAttr, "location array attribute">;
def StrArrayAttr : TypedArrayAttrBase<StrAttr, "string array attribute">;
def SymbolRefArrayAttr : TypedArrayAttrBase<SymbolRefAttr, "symbol ref array attribute">;
def TypeArrayAttr : TypedArrayAttrBase<TypeAttr, "type array attribute">;

// Constants, which patterns match and build. The value is written as a default is.

class ConstantAttrPred<Attr base, string text> : Pred {
  Attr attr = base;
  string value = text;
}
class ConstantAttr<Attr base, string text>
    : AttrConstraint<ConstantAttrPred<base, text>, "constant attribute " # text> {
  Attr attr = base;
  string value = text;
}
class ConstantStrAttr<Attr base, string text> : ConstantAttr<base, "\"" # text # "\"">;
class ConstF32Attr<string text> : ConstantAttr<F32Attr, text>;
def ConstBoolAttrFalse : ConstantAttr<BoolAttr, "false">;
def ConstBoolAttrTrue : ConstantAttr<BoolAttr, "true">;
def ConstUnitAttr : ConstantAttr<UnitAttr, "true">;

// In a pattern, an optional attribute that is absent.
def IsNullAttr : AttrConstraint<Or<[]>, "empty attribute (for optional attributes)">;

// Limits for ConfinedAttr.

class IntMinValue<int n> : AttrConstraint<AtLeastPred<"Value", n>, "whose minimum value is " # n>;
class IntMaxValue<int n> : AttrConstraint<AtMostPred<"Value", n>, "whose maximum value is " # n>;
class IntNEQValue<int n> : AttrConstraint<Neg<ExactlyPred<"Value", n>>, "whose value is not " # n>;
class IntIsOneOf<list<int> allowed>
    : AttrConstraint<OneOfPred<"Value", allowed>,
                     "whose value is one of {" # !interleave(allowed, ", ") # "}">;
def IntNonNegative : AttrConstraint<AtLeastPred<"Value", 0>, "whose value is non-negative">;
def IntPositive : AttrConstraint<AtLeastPred<"Value", 1>, "whose value is positive">;
def IntPowerOf2 : AttrConstraint<PowerOfTwoPred, "whose value is a power of two > 0">;
def IntPositivePowerOf2 : AllAttrOf<[IntPositive, IntPowerOf2]>;
class IntValidAlignment<Attr base> : ConfinedAttr<base, [IntPositivePowerOf2]>;

class ArrayCount<int n> : AttrConstraint<ExactlyPred<"Length", n>, "with exactly " # n # " elements">;
class ArrayMinCount<int n>
    : AttrConstraint<AtLeastPred<"Length", n>, "with at least " # n # " elements">;
class ArrayMaxCount<int n>
    : AttrConstraint<AtMostPred<"Length", n>, "with at most " # n # " elements">;
class DenseArrayCount<int n> : ArrayCount<n>;
class DenseArrayMinCt<int n> : ArrayMinCount<n>;
class DenseArrayMaxCt<int n> : ArrayMaxCount<n>;

class EachElementOf<Attr array, AttrConstraint limit>
    : AttrConstraint<And<[array.predicate, EachElementPred<limit.predicate>]>, limit.summary>;
class DenseArrayNonNegative<DenseArrayAttrBase array> : EachElementOf<array, IntNonNegative>;
class DenseArrayStrictlyPositive<DenseArrayAttrBase array> : EachElementOf<array, IntPositive>;

class DenseArraySorted<DenseArrayAttrBase array>
    : AttrConstraint<CppPred<"isSorted">, "should be in non-decreasing order">;
class DenseArrayStrictlySorted<DenseArrayAttrBase array>
    : AttrConstraint<CppPred<"isStrictlySorted">, "should be in increasing order">;

class IntArrayNthElem<int i, Pred pred, string desc>
    : AttrConstraint<NthElementPred<i, pred>, "whose " # i # "-th element must be " # desc>;
class IntArrayNthElemEq<int i, int n> : IntArrayNthElem<i, ExactlyPred<"Value", n>, "" # n>;
class IntArrayNthElemMinValue<int i, int n>
    : IntArrayNthElem<i, AtLeastPred<"Value", n>, "at least " # n>;
class IntArrayNthElemMaxValue<int i, int n>
    : IntArrayNthElem<i, AtMostPred<"Value", n>, "at most " # n>;
class IntArrayNthElemInRange<int i, int low, int high>
    : IntArrayNthElem<i, InRangePred<"Value", low, high>,
                      "at least " # low # " and at most " # high>;

#endif
