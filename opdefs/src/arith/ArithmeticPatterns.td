// Identities of sums, products and bitwise logic. The constant of a commutative op is on the right.
#ifndef ARITH_ARITHMETICPATTERNS_TD
#define ARITH_ARITHMETICPATTERNS_TD

include "Matchers.td"

defvar IsAllOnes = (ConstantLikeMatcher Arith_AllOnes);

// Ops that undo each other.

def AddBackSubtrahend
    : Arith_Simplify<(Arith_AddIOp (either (Arith_SubIOp $a, $b), $b)), (replaceWithValue $a)>;
def SubtractAddend
    : Arith_Simplify<(Arith_SubIOp (Arith_AddIOp (either $a, $b)), $b), (replaceWithValue $a)>;
def XOrTwice
    : Arith_Simplify<(Arith_XOrIOp (either (Arith_XOrIOp (either $a, $b)), $b)),
                     (replaceWithValue $a)>;
def NegateTwice : Arith_Simplify<(Arith_NegFOp (Arith_NegFOp $x)), (replaceWithValue $x)>;

class HasFlag<string flag>
    : Constraint<CPred<"rewrite::overflow(ir, $0).contains(IntegerOverflowFlags::" # flag # ")">>;
class DivideByFactor<Op divide, string flag>
    : Arith_Simplify<(divide (Arith_MulIOp (either $a, $b), $flags), $b), (replaceWithValue $a),
                     [(HasFlag<flag> $flags)]>;
def DivideSignedByFactor : DivideByFactor<Arith_DivSIOp, "NSW">;
def DivideUnsignedByFactor : DivideByFactor<Arith_DivUIOp, "NUW">;

def AndTwice
    : Arith_Simplify<(Arith_AndIOp (either (Arith_AndIOp:$inner (either $a, $_)), $a)),
                     (replaceWithValue $inner)>;
def AndComplement
    : Arith_Simplify<(Arith_AndIOp (either $a, (Arith_XOrIOp $a, IsAllOnes))),
                     (Arith_ConstantOp (splat 0, $a))>;
def OrComplement
    : Arith_Simplify<(Arith_OrIOp (either $a, (Arith_XOrIOp $a, IsAllOnes))),
                     (Arith_ConstantOp (splat -1, $a))>;

// Two ops with constants become one. `(SumFlags $c, $d, $f, $g)` is the overflow flags of both ops,
// less those that the new constant would break by wrapping.

// Where both ops grow or shrink the value, an unsigned wrap of the constant means that they
// overflowed anyway, so `nuw` can stay.
class CombinedFlags<string operation, string kept = "NONE">
    : NativeCodeCall<"rewrite::combined_flags(builder, rewrite::Operation::" # operation #
                     ", [$0, $1], [$2, $3], IntegerOverflowFlags::" # kept # ")">;
def SumFlags : CombinedFlags<"Add">;
def DifferenceFlags : CombinedFlags<"Subtract">;
def OneWaySumFlags : CombinedFlags<"Add", "NUW">;
def OneWayDifferenceFlags : CombinedFlags<"Subtract", "NUW">;
def ProductFlags : CombinedFlags<"Multiply", "NUW">;
def CommonFlags : NativeCodeCall<"rewrite::common_flags(builder, $0, $1)">;

defvar C = (ConstantLikeMatcher APIntAttr:$c);
defvar D = (ConstantLikeMatcher APIntAttr:$d);

// (x + c) + d, (x - c) + d, (c - x) + d
def AddToSum : Pat<(Arith_AddIOp (Arith_AddIOp $x, C, $f), D, $g),
                   (Arith_AddIOp $x, (Arith_ConstantOp (Arith_AddIOp $c, $d)),
                                 (OneWaySumFlags $c, $d, $f, $g))>;
def AddToDecrease : Pat<(Arith_AddIOp (Arith_SubIOp $x, C, $f), D, $g),
                        (Arith_AddIOp $x, (Arith_ConstantOp (Arith_SubIOp $d, $c)),
                                      (DifferenceFlags $d, $c, $f, $g))>;
def AddToRemainder : Pat<(Arith_AddIOp (Arith_SubIOp C, $x, $f), D, $g),
                         (Arith_SubIOp (Arith_ConstantOp (Arith_AddIOp $c, $d)), $x,
                                       (SumFlags $c, $d, $f, $g))>;

// (x + c) - d, (x - c) - d, (c - x) - d
def SubtractFromSum
    : Pat<(Arith_SubIOp (Arith_AddIOp $x, C, $f), D, $g),
          (Arith_AddIOp $x, (Arith_ConstantOp (Arith_SubIOp $c, $d)),
                        (DifferenceFlags $c, $d, $f, $g))>;
def SubtractFromDecrease
    : Pat<(Arith_SubIOp (Arith_SubIOp $x, C, $f), D, $g),
          (Arith_SubIOp $x, (Arith_ConstantOp (Arith_AddIOp $c, $d)),
                        (OneWaySumFlags $c, $d, $f, $g))>;
def SubtractFromRemainder
    : Pat<(Arith_SubIOp (Arith_SubIOp C, $x, $f), D, $g),
          (Arith_SubIOp (Arith_ConstantOp (Arith_SubIOp $c, $d)), $x,
                        (OneWayDifferenceFlags $c, $d, $f, $g))>;

// d - (x + c), d - (x - c), d - (c - x)
def SubtractSum
    : Pat<(Arith_SubIOp D, (Arith_AddIOp $x, C, $f), $g),
          (Arith_SubIOp (Arith_ConstantOp (Arith_SubIOp $d, $c)), $x,
                        (OneWayDifferenceFlags $d, $c, $f, $g))>;
def SubtractDecrease : Pat<(Arith_SubIOp D, (Arith_SubIOp $x, C, $f), $g),
                           (Arith_SubIOp (Arith_ConstantOp (Arith_AddIOp $c, $d)), $x,
                                         (SumFlags $c, $d, $f, $g))>;
def SubtractRemainder
    : Pat<(Arith_SubIOp D, (Arith_SubIOp C, $x, $f), $g),
          (Arith_AddIOp $x, (Arith_ConstantOp (Arith_SubIOp $d, $c)),
                        (DifferenceFlags $d, $c, $f, $g))>;

// (x * c) * d
def MultiplyProduct : Pat<(Arith_MulIOp (Arith_MulIOp $x, C, $f), D, $g),
                          (Arith_MulIOp $x, (Arith_ConstantOp (Arith_MulIOp $c, $d)),
                                        (ProductFlags $c, $d, $f, $g))>;

// Negation.

def SubtractMinuend : Pat<(Arith_SubIOp (Arith_SubIOp Arith_HasConstants:$a, $b, $f), $a, $g),
                          (Arith_SubIOp (Arith_ConstantOp (splat 0, $a)), $b, (CommonFlags $f, $g))>;
def AddNegated
    : Pat<(Arith_AddIOp (either $a, (Arith_MulIOp $b, IsAllOnes))),
          (Arith_SubIOp $a, $b)>;

class CancelSigns<Op op>
    : Pat<(op (Arith_NegFOp $x), (Arith_NegFOp $y), $flags), (op $x, $y, $flags)>;
def MultiplyNegations : CancelSigns<Arith_MulFOp>;
def DivideNegations : CancelSigns<Arith_DivFOp>;

// Extended ops. An unused second result is replaced by any value.

class DropSecondResult<Op extended, Op plain>
    : Pattern<(extended:$results $a, $b), [(plain $a, $b), (replaceWithValue $a)],
              [(HasNoUse $results__1)]>;
def UnusedCarry : DropSecondResult<Arith_AddUIExtendedOp, Arith_AddIOp>;
def UnusedSignedHigh : DropSecondResult<Arith_MulSIExtendedOp, Arith_MulIOp>;
def UnusedUnsignedHigh : DropSecondResult<Arith_MulUIExtendedOp, Arith_MulIOp>;

// The upper half of `a * 1` is the sign of `a`. One bit cannot hold a signed 1.
def SignedHighOfOne
    : Pattern<(Arith_MulSIExtendedOp $a, (ConstantLikeMatcher Arith_One)),
              [(replaceWithValue $a),
               (Arith_ExtSIOp (Arith_CmpIOp Arith_ICmp<"slt">, $a, (Arith_ConstantOp (splat 0, $a))),
                              (returnType $a))],
              [(SignlessFixedWidthIntegerLike $a), (Type<Neg<BoolLike.predicate>> $a)]>;

// Bitwise logic on extended operands is done before extending.
foreach logic = [Arith_AndIOp, Arith_OrIOp, Arith_XOrIOp] in
  foreach extend = [Arith_ExtSIOp, Arith_ExtUIOp] in
    def : Pat<(logic (extend $a), (extend $b)), (extend (logic $a, $b)), [(HaveSameType $a, $b)]>;

#endif
