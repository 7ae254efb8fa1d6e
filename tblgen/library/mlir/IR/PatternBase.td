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

// In the source.

// `(either a, b)` stands for two operands, and matches them in either order.
def either;
// `(variadic:$all a, b)` matches a variadic operand with just these values.
def variadic;
// `(ConstantLikeMatcher Constraint:$name)` matches any constant op, and binds its attribute.
def ConstantLikeMatcher;
// Matches an optional attribute that is absent.
def IsNullAttr : AttrConstraint<Or<[]>, "empty attribute (for optional attributes)">;

// Among the conditions, beside any other constraint and `Constraint<CPred<"... $0 ... $1">>`.

class SameTypePred : Pred;
def HaveSameType : Constraint<SameTypePred<>, "have the same type">;
def HasOneUse : Constraint<ExactlyPred<"Uses", 1>, "has one use">;
def HasNoUse : Constraint<ExactlyPred<"Uses", 0>, "has no use">;

// In the results.

// `(replaceWithValue $a)` is a value that exists already.
def replaceWithValue;
// As an op's last argument, its result types: types, or the values that have them. Without it the
// op infers them or, if it replaces the root, takes the root's.
def returnType;
// Accepted as an op's last argument. New ops always get the fused location of the matched ones, or
// the root's if that would have more than 16 parts.
def location;

// A Rust expression over `$0`, `$1` and so on, and `builder`.
class NativeCodeCall<string text, int count = 1> {
  string expression = text;
  int numReturns = count;
}
class NativeCodeCallVoid<string text> : NativeCodeCall<text, 0>;

#endif
