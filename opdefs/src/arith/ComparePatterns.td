// Identities of comparisons and selections.
#ifndef ARITH_COMPAREPATTERNS_TD
#define ARITH_COMPAREPATTERNS_TD

include "Matchers.td"

defvar UniformZero = (ConstantLikeMatcher Arith_Zero);
defvar UniformOne = (ConstantLikeMatcher Arith_One);
defvar IsTrue = (ConstantLikeMatcher ConstBoolAttrTrue);
defvar IsFalse = (ConstantLikeMatcher ConstBoolAttrFalse);

// Comparisons.

def BoolIsNotFalse
    : Arith_Simplify<(Arith_CmpIOp Arith_ICmp<"ne">, BoolLike:$a, UniformZero), (replaceWithValue $a)>;
def BoolIsTrue
    : Arith_Simplify<(Arith_CmpIOp Arith_ICmp<"eq">, BoolLike:$a, UniformOne), (replaceWithValue $a)>;

foreach extend = [Arith_ExtSIOp, Arith_ExtUIOp] in {
  def : Arith_Simplify<(Arith_CmpIOp Arith_ICmp<"ne">, (extend BoolLike:$a), UniformZero),
                       (replaceWithValue $a)>;
  foreach equality = [Arith_ICmp<"eq">, Arith_ICmp<"ne">] in
    def : Pat<(Arith_CmpIOp equality:$predicate, (extend $a), (extend $b)),
              (Arith_CmpIOp $predicate, $a, $b), [(HaveSameType $a, $b)]>;
}

def InvertComparison
    : Pat<(Arith_XOrIOp (Arith_CmpIOp $predicate, $a, $b), IsTrue),
          (Arith_CmpIOp (NativeCodeCall<"rewrite::inverted(builder, $0)"> $predicate), $a, $b)>;

// Selections.

def SelectIfEqual
    : Arith_Simplify<(Arith_SelectOp (Arith_CmpIOp Arith_ICmp<"eq">, (either $a, $b)), $a, $b),
                     (replaceWithValue $b)>;
def SelectIfUnequal
    : Arith_Simplify<(Arith_SelectOp (Arith_CmpIOp Arith_ICmp<"ne">, (either $a, $b)), $a, $b),
                     (replaceWithValue $a)>;

def SelectAgainIfTrue
    : Pat<(Arith_SelectOp $c, (Arith_SelectOp $c, $a, $_), $b), (Arith_SelectOp $c, $a, $b)>;
def SelectAgainIfFalse
    : Pat<(Arith_SelectOp $c, $a, (Arith_SelectOp $c, $_, $b)), (Arith_SelectOp $c, $a, $b)>;
def SelectByNegation
    : Pat<(Arith_SelectOp (Arith_XOrIOp $c, IsTrue), $a, $b), (Arith_SelectOp $c, $b, $a)>;

def SelectCondition : Arith_Simplify<(Arith_SelectOp $c, IsTrue, IsFalse), (replaceWithValue $c)>;
def SelectNegation
    : Pat<(Arith_SelectOp $c, IsFalse, IsTrue), (Arith_XOrIOp $c, (Arith_ConstantOp (splat 1, $c)))>;

def WideInteger : ConfinedType<AnySignlessInteger, [AtLeastPred<"Width", 2>]>;
def SelectOneOrZero
    : Pat<(Arith_SelectOp:$result $c, UniformOne, UniformZero), (Arith_ExtUIOp $c), [(WideInteger $result)]>;
def SelectZeroOrOne
    : Pat<(Arith_SelectOp:$result $c, UniformZero, UniformOne),
          (Arith_ExtUIOp (Arith_XOrIOp $c, (Arith_ConstantOp (splat 1, $c)))), [(WideInteger $result)]>;

#endif
