// Rewrite patterns: a dag of ops to match, and the dags that replace it.
#ifndef MLIR_IR_PATTERNBASE_TD
#define MLIR_IR_PATTERNBASE_TD

include "mlir/IR/OpBase.td"

// A pattern's benefit is the number of ops that its source names, plus this.
def addBenefit;

// An op's dag lists its operands and attributes as they are declared. The attributes that need not
// be given may all be left out, or the last of them. A name that stands twice in the source must
// match the same thing, `$_` matches anything, and `$name__1` is one of several results.
//
// The results are built in order, and the last of them replace the root's results.
class Pattern<dag source, list<dag> results, list<dag> conditions = [],
              list<dag> afterwards = [], dag benefit = (addBenefit 0)> {
  dag sourcePattern = source;
  list<dag> resultPatterns = results;
  list<dag> constraints = conditions;
  list<dag> supplementalPatterns = afterwards;
  dag benefitDelta = benefit;
  // `canonicalize` applies the patterns of this set. Other sets are for the passes that ask for them.
  string set = "canonicalize";
}

class Pat<dag source, dag result, list<dag> conditions = [], list<dag> afterwards = [],
          dag benefit = (addBenefit 0)>
    : Pattern<source, [result], conditions, afterwards, benefit>;

// A pattern on the way down of its root's dialect, which `lower-to-llvm` and `lower-to-emitc` take.
class Lowering<dag source, list<dag> results, list<dag> conditions = [],
               list<dag> afterwards = [], dag benefit = (addBenefit 0)>
    : Pattern<source, results, conditions, afterwards, benefit> {
  let set = "";
}
class Lower<dag source, dag result, list<dag> conditions = [], list<dag> afterwards = [],
            dag benefit = (addBenefit 0)>
    : Lowering<source, [result], conditions, afterwards, benefit>;

// On that way, or in the ConversionPass of the set, a value of the type becomes these parts.
class LowerType<TypeConstraint type, list<TypeConstraint> partTypes> {
  TypeConstraint from = type;
  list<TypeConstraint> to = partTypes;
  string set = "";
}
// Parts that depend on the type at hand: a parameter of its TypeDef, or its element type.
class TypeParameterPart<string name> : TypeConstraint<TruePred> { string parameter = name; }
def ElementTypePart : TypeConstraint<TruePred>;

// `(parts $a, $b)` stands for a value by the values that it is lowered to. In the source it names
// them. In the results it has the type that its place needs, or that of a `returnType`.
def parts;

// Tests of a constant, be it a number or a splat of any shape. They take its value or its attribute.
class IsSplat<int n> : Constraint<SplatPred<NumberPred<n>>, "constant " # n>;
def IsZero : IsSplat<0>;
def IsOne : IsSplat<1>;
def IsPowerOfTwo : Constraint<SplatPred<And<[PowerOfTwoPred, AtLeastPred<"SignedValue", 1>]>>,
                              "integer constant that is a power of two">;

// In the source.

// `(either a, b)` stands for two operands, and matches them in either order.
def either;
// `(variadic:$all a, b)` matches a variadic operand with just these values.
def variadic;
// `(ConstantLikeMatcher Constraint:$name)` matches any constant op, and binds its attribute.
def ConstantLikeMatcher;

// Among the conditions, beside any other constraint and `Constraint<CPred<"... $0 ... $1">>`.

class SameTypePred : Pred;
def HaveSameType : Constraint<SameTypePred<>, "have the same type">;
def HasOneUse : Constraint<ExactlyPred<"Uses", 1>, "has one use">;
foreach name = ["HasNoUse", "HasNoUseOf"] in
  def "" # name : Constraint<ExactlyPred<"Uses", 0>, "has no use">;

// In the results.

// `(replaceWithValue $a)` is a value that exists already.
def replaceWithValue;
// As an op's last argument, its result types: types, or the values that have them. Without it the
// op infers them or, if it replaces the root, takes the root's.
def returnType;
// Accepted as an op's last argument. New ops always get the fused location of the matched ones, or
// the root's if that would have more than 16 parts.
def location;

// `(splat 1, $a)` is the attribute of the type of `$a` whose every element is 1. A fraction is
// written as a string. Ops that stand in the place of an attribute, or in a condition, are not built
// but run on constants; if they do not fold, the pattern does not match.
def splat;
// After an op's other arguments, `(region (ins I64:$i, (typeOf $a):$b), (Op ...), ...)` fills its next
// region with one block. The `ins` may be left out, and so may a terminator that is implicit.
def typeOf;
// `(inline $body, $a)` puts here the ops of a region that the source names with `(region $body)`. It
// passes `$a` for the region's argument, and stands for what the region's terminator takes.
def inline;

// A Rust expression over `$0`, `$1` and so on, and `builder`.
class NativeCodeCall<string text, int count = 1> {
  string expression = text;
  int numReturns = count;
}
class NativeCodeCallVoid<string text> : NativeCodeCall<text, 0>;

#endif
