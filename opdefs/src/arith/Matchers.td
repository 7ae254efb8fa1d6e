// What patterns over arith ops are written with.
#ifndef ARITH_MATCHERS_TD
#define ARITH_MATCHERS_TD

include "CastOps.td"
include "CompareOps.td"
include "ConstantOp.td"
include "FloatOps.td"
include "IntegerOps.td"
include "mlir/IR/PatternBase.td"

// The integer `n`, or a splat of it.
class Arith_Uniform<int n> : Attr<SplatPred<And<[AttrClassPred<"Integer">, NumberPred<n>]>>>;
def Arith_Zero : Arith_Uniform<0>;
def Arith_One : Arith_Uniform<1>;
def Arith_AllOnes : Arith_Uniform<-1>;

class Arith_ICmp<string keyword> : ConstantEnumCase<Arith_CmpIPredicateAttr, keyword>;

// The value's type has constants, which a tensor of dynamic shape does not.
def Arith_HasConstants : Type<Or<[Neg<IsShapedTypePred>, HasStaticShapePred]>>;

// The elements of `$0` have more bits than those of `$1`.
def Arith_IsWider : Constraint<CPred<[{
  $0.ty(ir).element_or_self(ir).bit_width(ir) > $1.ty(ir).element_or_self(ir).bit_width(ir)
}]>>;

// The source is a value that exists already. Such a pattern goes before those that build ops.
class Arith_Simplify<dag source, dag value, list<dag> conditions = []>
    : Pat<source, value, conditions, [], (addBenefit 10)>;

#endif
