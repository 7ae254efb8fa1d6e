// Constraints on types. Their summaries are MLIR's, because diagnostics quote them.
#ifndef MLIR_IR_COMMONTYPECONSTRAINTS_TD
#define MLIR_IR_COMMONTYPECONSTRAINTS_TD

include "mlir/IR/DialectBase.td"

class Type<Pred pred, string desc = "", string cppName = "::mlir::Type">
    : TypeConstraint<pred, desc, cppName> {
  string description = "";
  // The only type that the constraint allows, in MLIR's syntax. A format need not spell it out.
  string builderCall = "";
}

// Mixed into a constraint that allows one type, such as `BuildableType<"!llvm.ptr">`.
class BuildableType<string text> { string builderCall = text; }
class SameBuildabilityAs<Type other, string text>
    : BuildableType<!if(!empty(other.builderCall), "", text)>;

// The one type with this spelling.
class ExactType<string text, string desc = text> : Type<EqualsPred<text>, desc> {
  let builderCall = text;
}

class TypeAlias<Type base, string desc = base.summary> : Type<base.predicate, desc, base.cppType> {
  let description = base.description;
  let builderCall = base.builderCall;
}

class DialectType<Dialect owner, Pred pred, string desc = "", string cppName = "::mlir::Type">
    : Type<pred, desc, cppName> {
  Dialect dialect = owner;
}

// Groups of operands or results.

class Optional<Type base> : TypeConstraint<base.predicate, base.summary> { Type baseType = base; }
class Variadic<Type base> : TypeConstraint<base.predicate, "variadic of " # base.summary> {
  Type baseType = base;
  int minSize = 0;
}
// Lists of values, whose lengths are in the op's DenseI32ArrayAttr with this name.
class VariadicOfVariadic<Type base, string sizes> : Variadic<base> {
  string segmentAttrName = sizes;
}

// Combinators.

def AnyType : Type<TruePred, "any type">;

class AnyTypeOf<list<Type> types, string desc = "", string cppName = "::mlir::Type">
    : Type<Or<!foreach(t, types, t.predicate)>,
           !if(!empty(desc), !interleave(!foreach(t, types, t.summary), " or "), desc), cppName> {
  list<Type> allowedTypes = types;
}
class AllOfType<list<Type> types, string desc = "", string cppName = "::mlir::Type">
    : Type<And<!foreach(t, types, t.predicate)>,
           !if(!empty(desc), !interleave(!foreach(t, types, t.summary), " and "), desc), cppName> {
  list<Type> allowedTypes = types;
}
class ConfinedType<Type base, list<Pred> preds, string desc = "", string cppName = base.cppType>
    : Type<And<[base.predicate] # preds>, desc, cppName> {
  Type baseType = base;
  list<Pred> predicateList = preds;
}

// Scalars.

class TypeOfClass<string family, string desc> : Type<TypeClassPred<family>, desc>;

def NoneType : TypeOfClass<"None", "none type">, BuildableType<"none">;
def Index : TypeOfClass<"Index", "index">, BuildableType<"index">;
def AnyInteger : TypeOfClass<"Integer", "integer">;
def AnySignlessInteger : TypeOfClass<"SignlessInteger", "signless integer">;
def AnySignedInteger : TypeOfClass<"SignedInteger", "signed integer">;
def AnyUnsignedInteger : TypeOfClass<"UnsignedInteger", "unsigned integer">;
def AnySignlessIntegerOrIndex : AnyTypeOf<[AnySignlessInteger, Index]>;
def AnyFloat : TypeOfClass<"Float", "floating-point">;
def AnyComplex : TypeOfClass<"Complex", "complex-type">;
def AnyTuple : TypeOfClass<"Tuple", "tuple">;
def FunctionType : TypeOfClass<"Function", "function type">;

// It has no syntax of its own, so no type here is one.
def GraphType : Type<Or<[]>, "graph type">;

class TypeOfWidths<Type family, list<int> widths, list<Type> types>
    : AnyTypeOf<types, !interleave(widths, "/") # "-bit " # family.summary> {
  let predicate = And<[family.predicate, OneOfPred<"Width", widths>]>;
}
class TypeOfWidth<Type family, int n, string text>
    : Type<And<[family.predicate, ExactlyPred<"Width", n>]>, n # "-bit " # family.summary> {
  int bitwidth = n;
  let builderCall = text;
}
class AnyI<int n> : TypeOfWidth<AnyInteger, n, "">;
class I<int n> : TypeOfWidth<AnySignlessInteger, n, "i" # n>;
class SI<int n> : TypeOfWidth<AnySignedInteger, n, "si" # n>;
class UI<int n> : TypeOfWidth<AnyUnsignedInteger, n, "ui" # n>;
foreach n = [1, 8, 16, 32, 64] in {
  def AnyI # n : AnyI<n>;
  def I # n : I<n>;
  def SI # n : SI<n>;
  def UI # n : UI<n>;
}
def I128 : I<128>;

class AnyIntOfWidths<list<int> widths>
    : TypeOfWidths<AnyInteger, widths, !foreach(n, widths, AnyI<n>)>;
class SignlessIntOfWidths<list<int> widths>
    : TypeOfWidths<AnySignlessInteger, widths, !foreach(n, widths, I<n>)>;
class SignedIntOfWidths<list<int> widths>
    : TypeOfWidths<AnySignedInteger, widths, !foreach(n, widths, SI<n>)>;
class UnsignedIntOfWidths<list<int> widths>
    : TypeOfWidths<AnyUnsignedInteger, widths, !foreach(n, widths, UI<n>)>;

class F<int n> : ExactType<"f" # n, n # "-bit float"> { int bitwidth = n; }
class FloatOfWidths<list<int> widths>
    : AnyTypeOf<!foreach(n, widths, F<n>), !interleave(widths, "/") # "-bit float">;
foreach n = [16, 32, 64, 80, 128] in
  def F # n : F<n>;
def BF16 : ExactType<"bf16", "bfloat16 type">;
def TF32 : ExactType<"tf32", "tf32 type">;
foreach format = ["4E2M1FN", "6E2M3FN", "6E3M2FN", "8E3M4", "8E4M3", "8E4M3B11FNUZ", "8E4M3FN",
                  "8E4M3FNUZ", "8E5M2", "8E5M2FNUZ", "8E8M0FNU"] in
  def F # format : ExactType<"f" # format, "f" # format # " type">;

class Complex<Type element>
    : ConfinedType<AnyComplex, [ElementTypePred<element.predicate>],
                   "complex type with " # element.summary # " elements">,
      SameBuildabilityAs<element, "complex<" # element.builderCall # ">"> {
  Type elementType = element;
}

class OpaqueType<string dialect, string name, string desc>
    : ExactType<"!" # dialect # "<" # name # ">", desc>;

// Containers.

def IsShapedTypePred : TypeClassPred<"Shaped">;
def IsTupleTypePred : TypeClassPred<"Tuple">;
def IsRankedTensorTypePred : TypeClassPred<"RankedTensor">;
def IsUnrankedTensorTypePred : TypeClassPred<"UnrankedTensor">;
def IsTensorTypePred : Or<[IsRankedTensorTypePred, IsUnrankedTensorTypePred]>;
def IsMemRefTypePred : TypeClassPred<"MemRef">;
def IsUnrankedMemRefTypePred : TypeClassPred<"UnrankedMemRef">;
def IsBaseMemRefTypePred : Or<[IsMemRefTypePred, IsUnrankedMemRefTypePred]>;
def IsTensorOrMemRefTypePred : Or<[IsTensorTypePred, IsMemRefTypePred]>;
def HasStaticShapePred : TypeClassPred<"StaticShape">;
def HasStridesPred : TypeClassPred<"StridedMemRef">;
def HasRankPred : AtLeastPred<"Rank", 0>;
class HasAnyRankOfPred<list<int> ranks> : OneOfPred<"Rank", ranks>;
class HasRankGreaterOrEqualPred<int rank> : AtLeastPred<"Rank", rank>;

def IsVectorOfAnyRankTypePred : TypeClassPred<"Vector">;
def IsVectorTypeWithAnyDimScalablePred : TypeClassPred<"ScalableVector">;
def IsFixedVectorOfAnyRankTypePred
    : And<[IsVectorOfAnyRankTypePred, Neg<IsVectorTypeWithAnyDimScalablePred>]>;
def IsVectorOfNonZeroRankTypePred : And<[IsVectorOfAnyRankTypePred, AtLeastPred<"Rank", 1>]>;
def IsFixedVectorOfNonZeroRankTypePred
    : And<[IsFixedVectorOfAnyRankTypePred, AtLeastPred<"Rank", 1>]>;
def HasValueSemanticsPred
    : Or<[IsVectorOfAnyRankTypePred, IsTensorTypePred, HasTraitPred<"ValueSemantics">]>;

class ContainerType<Type element, Pred container, code elementOfSelf, string noun,
                    string cppName = "::mlir::Type">
    : Type<And<[container, SubstLeaves<"$_self", elementOfSelf, element.predicate>]>,
           noun # " of " # element.summary # " values", cppName>;

class ShapedContainerType<list<Type> types, Pred container, string noun,
                          string cppName = "::mlir::Type">
    : Type<And<[container, ElementTypePred<Or<!foreach(t, types, t.predicate)>>]>,
           noun # " of " # !interleave(!foreach(t, types, t.summary), " or ") # " values", cppName>;

def AnyShaped : ShapedContainerType<[AnyType], IsShapedTypePred, "shaped">;
class TensorOrMemRef<list<Type> types>
    : ShapedContainerType<types, IsTensorOrMemRefTypePred, "Tensor or MemRef">;
class ValueSemanticsContainerOf<list<Type> types>
    : ShapedContainerType<types, HasValueSemanticsPred, "container with value semantics">;

class TupleOf<list<Type> types>
    : ConfinedType<AnyTuple, [EachElementPred<AnyTypeOf<types>.predicate>],
                   "tuple with any combination of " # AnyTypeOf<types>.summary # " values">;

class MixedContainerType<Type element, Pred container, code elementsOfSelf, string noun>
    : Type<And<[container, CppPred<"holdsOnly", ", \"" # element.summary # "\"">]>,
           noun # " with any combination of " # element.summary # " values"> {
  Type elementType = element;
  code getElementTypesCall = elementsOfSelf;
}
class NestedTupleOf<list<Type> types>
    : MixedContainerType<AnyTypeOf<types>, IsTupleTypePred, "", "nested tuple">;

// The rank that a type needs to have dimension `n`, where the last is -1.
class NormalizeIndex<int n> { int ret = !if(!lt(n, 0), !sub(0, n), !add(n, 1)); }
class IsNthDimSizeIsOneOfPred<int n, list<int> sizes>
    : ShapePred<NthElementPred<n, OneOfPred<"Value", sizes>>>;
class ShapedTypeWithNthDimOfSize<int n, list<int> sizes>
    : Type<IsNthDimSizeIsOneOfPred<n, sizes>,
           " with dim " # n # " having a size of {" # !interleave(sizes, ", ") # "}">;
class HasShapePred<list<int> sizes>
    : ShapePred<EqualsPred<"array<i64" # !if(!empty(sizes), "", ": ") # !interleave(sizes, ", ") # ">">>;

// Vectors.

class VectorOfAnyRankOf<list<Type> types>
    : ShapedContainerType<types, IsVectorOfAnyRankTypePred, "vector">;
class VectorOfNonZeroRankOf<list<Type> types>
    : ShapedContainerType<types, IsVectorOfNonZeroRankTypePred, "vector">;
class FixedVectorOfAnyRank<list<Type> types>
    : ShapedContainerType<types, IsFixedVectorOfAnyRankTypePred, "fixed-length vector">;
class FixedVectorOfNonZeroRankOf<list<Type> types>
    : ShapedContainerType<types, IsFixedVectorOfNonZeroRankTypePred, "fixed-length vector">;
class ScalableVectorOfAnyRank<list<Type> types>
    : ShapedContainerType<types, IsVectorTypeWithAnyDimScalablePred, "scalable vector">;

def AnyVectorOfAnyRank : VectorOfAnyRankOf<[AnyType]>;
def AnyVectorOfNonZeroRank : VectorOfNonZeroRankOf<[AnyType]>;
def AnyFixedVectorOfAnyRank : FixedVectorOfAnyRank<[AnyType]>;
def AnyFixedVectorOfNonZeroRank : FixedVectorOfNonZeroRankOf<[AnyType]>;
def AnyScalableVectorOfAnyRank : ScalableVectorOfAnyRank<[AnyType]>;

// These append to the summary of `base`, which is why an empty one leaves a leading space.
class TypeOfRanks<Type base, list<int> ranks>
    : ConfinedType<base, [OneOfPred<"Rank", ranks>],
                   base.summary # " of ranks " # !interleave(ranks, "/")>;
class TypeOfLengths<Type base, list<int> lengths>
    : ConfinedType<base, [OneOfPred<"ElementCount", lengths>],
                   base.summary # " of length " # !interleave(lengths, "/")>;

class IsVectorOfShape<list<int> sizes> : HasShapePred<sizes>;
class IsVectorOfRankPred<list<int> ranks>
    : And<[IsVectorOfNonZeroRankTypePred, OneOfPred<"Rank", ranks>]>;
class IsFixedVectorOfRankPred<list<int> ranks>
    : And<[IsFixedVectorOfAnyRankTypePred, OneOfPred<"Rank", ranks>]>;
class IsScalableVectorOfRankPred<list<int> ranks>
    : And<[IsVectorTypeWithAnyDimScalablePred, OneOfPred<"Rank", ranks>]>;
class IsVectorOfLengthPred<list<int> lengths>
    : And<[IsVectorOfNonZeroRankTypePred, OneOfPred<"ElementCount", lengths>]>;
class IsFixedVectorOfLengthPred<list<int> lengths>
    : And<[IsFixedVectorOfAnyRankTypePred, OneOfPred<"ElementCount", lengths>]>;
class IsScalableVectorOfLengthPred<list<int> lengths>
    : And<[IsVectorTypeWithAnyDimScalablePred, OneOfPred<"ElementCount", lengths>]>;
class IsVectorOfMinLengthPred<int n>
    : And<[IsVectorOfNonZeroRankTypePred, AtLeastPred<"ElementCount", n>]>;
class IsVectorOfMaxLengthPred<int n>
    : And<[IsVectorOfNonZeroRankTypePred, AtMostPred<"ElementCount", n>]>;
def IsVectorTypeWithAllDimsScalablePred
    : And<[IsVectorTypeWithAnyDimScalablePred,
           Or<[ExactlyPred<"Rank", 1>, CppPred<"areAllDimsScalable">]>]>;
def IsVectorTypeWithOnlyTrailingDimScalablePred
    : And<[IsVectorTypeWithAnyDimScalablePred,
           Or<[ExactlyPred<"Rank", 1>, CppPred<"isOnlyTrailingDimScalable">]>]>;

class VectorOfRank<list<int> ranks> : TypeOfRanks<Type<IsVectorOfNonZeroRankTypePred>, ranks>;
class FixedVectorOfRank<list<int> ranks> : TypeOfRanks<Type<IsFixedVectorOfAnyRankTypePred>, ranks>;
class ScalableVectorOfRank<list<int> ranks>
    : TypeOfRanks<Type<IsVectorTypeWithAnyDimScalablePred>, ranks>;
class VectorOfLength<list<int> lengths>
    : TypeOfLengths<Type<IsVectorOfNonZeroRankTypePred>, lengths>;
class FixedVectorOfLength<list<int> lengths>
    : TypeOfLengths<Type<IsFixedVectorOfAnyRankTypePred>, lengths>;
class ScalableVectorOfLength<list<int> lengths>
    : TypeOfLengths<Type<IsVectorTypeWithAnyDimScalablePred>, lengths>;
class VectorOfMinLength<int n> : Type<IsVectorOfMinLengthPred<n>, " of at least length " # n>;
class VectorOfMaxLength<int n> : Type<IsVectorOfMaxLengthPred<n>, " of at most length " # n>;
class VectorOfRankAndType<list<int> ranks, list<Type> types>
    : TypeOfRanks<VectorOfNonZeroRankOf<types>, ranks>;
class VectorOfLengthAndType<list<int> lengths, list<Type> types>
    : TypeOfLengths<VectorOfNonZeroRankOf<types>, lengths>;
class FixedVectorOfRankAndType<list<int> ranks, list<Type> types>
    : TypeOfRanks<FixedVectorOfNonZeroRankOf<types>, ranks>;
class FixedVectorOfLengthAndType<list<int> lengths, list<Type> types>
    : TypeOfLengths<FixedVectorOfAnyRank<types>, lengths>;
class ScalableVectorOfLengthAndType<list<int> lengths, list<Type> types>
    : TypeOfLengths<ScalableVectorOfAnyRank<types>, lengths>;

// All of the constraints, whose summaries run on from each other.
class JoinedType<list<Type> types> : AllOfType<types, !interleave(!foreach(t, types, t.summary), "")>;
class VectorOfMinMaxLengthAndType<int low, int high, list<Type> types>
    : JoinedType<[VectorOfNonZeroRankOf<types>, VectorOfMinLength<low>, VectorOfMaxLength<high>]>;
class ScalableVectorOfRankAndLengthAndType<list<int> ranks, list<int> lengths, list<Type> types>
    : JoinedType<[ScalableVectorOfRank<ranks>, ScalableVectorOfAnyRank<types>,
                  ScalableVectorOfLength<lengths>]>;
class VectorWithTrailingDimScalableOf<list<Type> types>
    : ShapedContainerType<types, IsVectorTypeWithOnlyTrailingDimScalablePred, "trailing scalable vector">;
class VectorWithTrailingDimScalableOfSizeAndType<list<int> sizes, list<Type> types>
    : JoinedType<[VectorWithTrailingDimScalableOf<types>, ShapedTypeWithNthDimOfSize<-1, sizes>]>;
class FixedVectorOfShapeAndType<list<int> sizes, Type element>
    : ShapedContainerType<[element], And<[IsFixedVectorOfAnyRankTypePred, HasShapePred<sizes>]>,
                          "vector<" # !interleave(sizes, "x") # "x" # element.summary # ">">,
      SameBuildabilityAs<element, "vector<" # !interleave(sizes, "x") # "x" # element.builderCall # ">">;

// Tensors.

class TensorOf<list<Type> types, list<Pred> preds = [], string noun = "tensor">
    : ShapedContainerType<types, And<!listconcat([IsTensorTypePred], preds)>, noun>;
class RankedTensorOf<list<Type> types, list<Pred> preds = [], string noun = "ranked tensor">
    : ShapedContainerType<types, And<!listconcat([IsRankedTensorTypePred], preds)>, noun>;
class UnrankedTensorOf<list<Type> types, list<Pred> preds = [], string noun = "unranked tensor">
    : ShapedContainerType<types, And<!listconcat([IsUnrankedTensorTypePred], preds)>, noun>;
class StaticShapeTensorOf<list<Type> types>
    : RankedTensorOf<types, [HasStaticShapePred], "statically shaped tensor">;
class Non0RankedTensorOf<list<Type> types>
    : RankedTensorOf<types, [AtLeastPred<"Rank", 1>], "non-0-ranked.tensor">;
class TensorRankOf<list<Type> types, list<int> ranks>
    : RankedTensorOf<types, [OneOfPred<"Rank", ranks>], !interleave(ranks, "D/") # "D tensor">;
class 0DTensorOf<list<Type> types> : TensorRankOf<types, [0]>;
class 1DTensorOf<list<Type> types> : TensorRankOf<types, [1]>;
class 2DTensorOf<list<Type> types> : TensorRankOf<types, [2]>;
class 3DTensorOf<list<Type> types> : TensorRankOf<types, [3]>;
class 4DTensorOf<list<Type> types> : TensorRankOf<types, [4]>;

def AnyTensor : TensorOf<[AnyType]>;
def AnyRankedTensor : RankedTensorOf<[AnyType]>;
def AnyUnrankedTensor : UnrankedTensorOf<[AnyType]>;
def AnyStaticShapeTensor : StaticShapeTensorOf<[AnyType]>;
def AnyNon0RankedTensor : Non0RankedTensorOf<[AnyType]>;
def AnyNon0RankedOrUnrankedTensor
    : AnyTypeOf<[AnyUnrankedTensor, AnyNon0RankedTensor], "non-0-ranked or unranked tensor">;
def IndexTensor : TensorOf<[Index]>;

// Memrefs.

class MemRefOf<list<Type> types> : ShapedContainerType<types, IsMemRefTypePred, "memref">;
class UnrankedMemRefOf<list<Type> types>
    : ShapedContainerType<types, IsUnrankedMemRefTypePred, "unranked.memref">;
class RankedOrUnrankedMemRefOf<list<Type> types, list<Pred> preds = [],
                               string noun = "ranked or unranked memref">
    : ShapedContainerType<types, And<!listconcat([IsBaseMemRefTypePred], preds)>, noun>;

class ConfinedMemRefOf<list<Type> types, Pred pred, string adjective>
    : ShapedContainerType<types, And<[IsMemRefTypePred, pred]>, adjective # "memref">;
class Non0RankedMemRefOf<list<Type> types>
    : ConfinedMemRefOf<types, AtLeastPred<"Rank", 1>, "non-0-ranked.">;
class StaticShapeMemRefOf<list<Type> types>
    : ConfinedMemRefOf<types, HasStaticShapePred, "statically shaped ">;
class StridedMemRefOf<list<Type> types> : ConfinedMemRefOf<types, HasStridesPred, "strided ">;
class MemRefRankOf<list<Type> types, list<int> ranks>
    : ConfinedMemRefOf<types, OneOfPred<"Rank", ranks>, !interleave(ranks, "D/") # "D ">;
class StridedMemRefRankOf<list<Type> types, list<int> ranks> : MemRefRankOf<types, ranks>;

def AnyMemRef : MemRefOf<[AnyType]>;
def AnyUnrankedMemRef : UnrankedMemRefOf<[AnyType]>;
def AnyRankedOrUnrankedMemRef : RankedOrUnrankedMemRefOf<[AnyType]>;
def AnyNon0RankedMemRef : Non0RankedMemRefOf<[AnyType]>;
def AnyNon0RankedOrUnrankedMemRef : AnyTypeOf<[AnyUnrankedMemRef, AnyNon0RankedMemRef]>;
def AnyStaticShapeMemRef : StaticShapeMemRefOf<[AnyType]>;
def AnyStridedMemRef : StridedMemRefOf<[AnyType]>;
class AnyStridedMemRefOfRank<int rank>
    : ConfinedType<AnyStridedMemRef, [ExactlyPred<"Rank", rank>],
                   AnyStridedMemRef.summary # " of rank " # rank>;

foreach element = ["I1", "I8", "I16", "I32", "I64", "BF16", "F16", "F32", "F64"] in {
  def element # Tensor : TensorOf<[!cast<Type>(element)]>;
  def element # MemRef : MemRefOf<[!cast<Type>(element)]>;
}

// A scalar, or a vector or tensor of it.

class TypeOrValueSemanticsContainer<Type scalar, string desc>
    : Type<Or<[scalar.predicate,
               And<[HasValueSemanticsPred, ElementTypePred<scalar.predicate>]>]>, desc>;

def BoolLike : TypeOrValueSemanticsContainer<I1, "bool-like">;
def FloatLike : TypeOrValueSemanticsContainer<AnyFloat, "floating-point-like">;
def SignlessIntegerLike : TypeOrValueSemanticsContainer<AnySignlessInteger, "signless-integer">;
def SignlessIntegerOrIndexLike
    : TypeOrValueSemanticsContainer<AnySignlessIntegerOrIndex, "signless-integer-like">;
def SignlessIntegerOrFloatLike
    : AnyTypeOf<[SignlessIntegerLike, FloatLike], "signless-integer-like or floating-point-like">;
def SignlessIntegerOrIndexOrFloatLike
    : AnyTypeOf<[SignlessIntegerOrIndexLike, FloatLike],
                "signless-integer-or-index-like or floating-point-like">;

#endif
