// Predicates, and constraints: predicates with words that describe what satisfies them.
#ifndef MLIR_IR_CONSTRAINTS_TD
#define MLIR_IR_CONSTRAINTS_TD

include "mlir/IR/Utils.td"

class Pred;

// A Rust expression over `$_self` (or `$_op`), `$_ir` and `$_ctxt`. The commonest C++ tests, such
// as `::llvm::isa<::mlir::IndexType>($_self)`, are read as data. Every other Pred is data.
class CPred<code text> : Pred { code predExpr = text; }

// One of MLIR's tests that nothing here can make. It neither holds nor fails, unless a hook stands for it.
class CppPred<string name, string arguments = ""> : CPred<"::mlir::" # name # "($_self" # arguments # ")">;

// How MLIR tells its combined predicates apart. Here their classes do.
class PredCombinerKind;
foreach kind = ["And", "Concat", "Not", "Or", "SubstLeaves"] in
  def PredCombiner # kind : PredCombinerKind;

class CombinedPred<list<Pred> preds> : Pred { list<Pred> children = preds; }
class And<list<Pred> preds> : CombinedPred<preds>;
class Or<list<Pred> preds> : CombinedPred<preds>;
class Neg<Pred pred> : CombinedPred<[pred]>;
class Implies<Pred premise, Pred conclusion> : Or<[Neg<premise>, conclusion]>;
defvar TruePred = And<[]>;
defvar False = Or<[]>;

// Replaces text in the code under `pred`.
class SubstLeaves<string old, string new, Pred pred> : CombinedPred<[pred]> {
  string pattern = old;
  string replacement = new;
}

// Puts text around the code of `pred`.
class Concat<string before, Pred pred, string after> : CombinedPred<[pred]> {
  string prefix = before;
  string suffix = after;
}

// A builtin type of this family: Integer, SignlessInteger, SignedInteger, UnsignedInteger, Index,
// Float, Complex, Tuple, Function, None, Opaque, Vector, ScalableVector, RankedTensor,
// UnrankedTensor, MemRef, UnrankedMemRef, StridedMemRef, IdentityMemRef, Shaped or StaticShape.
class TypeClassPred<string name> : Pred { string family = name; }

// A builtin attribute of this family: Unit, Bool, Integer, Float, String, Type, Array, Dictionary,
// SymbolRef, FlatSymbolRef, DenseArray, DenseElements, Elements, AffineMap, IntegerSet,
// StridedLayout, Location or Typed.
class AttrClassPred<string name> : Pred { string family = name; }

// Exactly this type or attribute, in MLIR's syntax.
class EqualsPred<string text> : Pred { string literal = text; }

// The dialect type, dialect attribute or op with this full name.
class NamedPred<string fullName> : Pred { string name = fullName; }

// Any type, attribute or op of this dialect.
class OfDialectPred<string dialectName> : Pred { string name = dialectName; }

// A dialect type, dialect attribute or op with this trait or interface.
class HasTraitPred<string traitName> : Pred { string name = traitName; }

// The subject's Width, Rank, ElementCount, Value, SignedValue, Length or Uses lies within the bounds.
class InRangePred<string what, int low, int high> : Pred {
  string measure = what;
  int min = low;
  int max = high;
}
class ExactlyPred<string what, int n> : InRangePred<what, n, n>;
class AtLeastPred<string what, int n> : InRangePred<what, n, 0x7fffffffffffffff>;
class AtMostPred<string what, int n> : InRangePred<what, !shl(1, 63), n>;
class OneOfPred<string what, list<int> allowed> : Or<!foreach(n, allowed, ExactlyPred<what, n>)>;

// An integer attribute with no other bit set.
class WithinMaskPred<int allowed> : Pred { int mask = allowed; }

class PowerOfTwoPredBase : Pred;
def PowerOfTwoPred : PowerOfTwoPredBase;

// An integer or a float attribute that is exactly this number.
class NumberPred<int n> : Pred { int number = n; }

// These apply a predicate to a part of the subject, and fail if it has no such part.
class ElementTypePred<Pred pred> : CombinedPred<[pred]>;
// The sizes of a ranked shaped type, as a DenseI64ArrayAttr.
class ShapePred<Pred pred> : CombinedPred<[pred]>;
// The type of a value or of a typed attribute.
class TypeOfPred<Pred pred> : CombinedPred<[pred]>;
// The type that a type attribute holds.
class HeldTypePred<Pred pred> : CombinedPred<[pred]>;
// The number that each element of a constant is. The subject is the constant's attribute or its value.
class SplatPred<Pred pred> : CombinedPred<[pred]>;
// Every element, or one element, of an array, a dense array or a tuple. The last is number -1.
class EachElementPred<Pred pred> : CombinedPred<[pred]>;
class NthElementPred<int n, Pred pred> : CombinedPred<[pred]> { int index = n; }
// A parameter of a dialect type or attribute, which holds a type or an attribute.
class TypeParameterPred<int n, Pred pred> : CombinedPred<[pred]> { int index = n; }
class AttrParameterPred<int n, Pred pred> : CombinedPred<[pred]> { int index = n; }
// Each value of an op's named operand or result, or its named attribute, where present.
class EntityPred<string entity, Pred pred> : CombinedPred<[pred]> { string name = entity; }

class Constraint<Pred pred, string desc = ""> {
  Pred predicate = pred;
  string summary = desc;
}

class AttrTypeConstraint<Pred pred, string desc = "", string cppFunction = "">
    : Constraint<pred, desc> {
  string cppFunctionName = cppFunction;
}
class TypeConstraint<Pred pred, string desc = "", string cppName = "::mlir::Type",
                     string cppFunction = ""> : AttrTypeConstraint<pred, desc, cppFunction> {
  string cppType = cppName;
}
class AttrConstraint<Pred pred, string desc = "", string cppFunction = "">
    : AttrTypeConstraint<pred, desc, cppFunction>;
class PropConstraint<Pred pred, string desc = "", string cppName = ""> : AttrConstraint<pred, desc> {
  string interfaceType = cppName;
}
class RegionConstraint<Pred pred, string desc = ""> : Constraint<pred, desc>;
class SuccessorConstraint<Pred pred, string desc = ""> : Constraint<pred, desc>;

#endif
