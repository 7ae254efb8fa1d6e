// What patterns over arith ops are written with.
#ifndef ARITH_MATCHERS_TD
#define ARITH_MATCHERS_TD

include "CastOps.td"
include "CompareOps.td"
include "ConstantOp.td"
include "FloatOps.td"
include "IntegerOps.td"
include "mlir/IR/PatternBase.td"

// An integer, or a splat of one, of which the method `test` of `Int` is true.
class Arith_Uniform<string test>
    : Attr<CPred<"attr.as_uniform::<Int>(context).is_some_and(|int| int." # test # "())">>;
def Arith_Zero : Arith_Uniform<"is_zero">;
def Arith_One : Arith_Uniform<"is_one">;
def Arith_AllOnes : Arith_Uniform<"is_all_ones">;

class Arith_ICmp<string keyword> : ConstantEnumCase<Arith_CmpIPredicateAttr, keyword>;

// The value's type has constants, which a tensor of dynamic shape does not.
def Arith_HasConstants : Type<Or<[Neg<IsShapedTypePred>, HasStaticShapePred]>>;

// A constant with the type of `$0`, whose every element is `n`.
class Arith_IntegerLike<int n>
    : NativeCodeCall<"::toy_opdefs::arith::integer(builder, $0.ty(builder), " # n # ")">;

// The elements of `$0` have more bits than those of `$1`.
def Arith_IsWider : Constraint<CPred<[{
  $0.ty(ir).element_or_self(ir).bit_width(ir) > $1.ty(ir).element_or_self(ir).bit_width(ir)
}]>>;

// The source is a value that exists already. Such a pattern goes before those that build ops.
class Arith_Simplify<dag source, dag value, list<dag> conditions = []>
    : Pat<source, value, conditions, [], (addBenefit 10)>;

#endif
