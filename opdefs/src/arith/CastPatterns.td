// Chains of casts.
#ifndef ARITH_CASTPATTERNS_TD
#define ARITH_CASTPATTERNS_TD

include "Matchers.td"

// Integers.

def ExtendSignedTwice : Pat<(Arith_ExtSIOp (Arith_ExtSIOp $a)), (Arith_ExtSIOp $a)>;
def ExtendUnsignedTwice : Pat<(Arith_ExtUIOp (Arith_ExtUIOp $a)), (Arith_ExtUIOp $a)>;
def SignExtendNonNegative : Pat<(Arith_ExtSIOp (Arith_ExtUIOp $a)), (Arith_ExtUIOp $a)>;

def TruncateTwice
    : Pat<(Arith_TruncIOp (Arith_TruncIOp $a, $f), $g),
          (Arith_TruncIOp $a, (NativeCodeCall<"rewrite::common_flags(builder, $0, $1)"> $f, $g))>;

foreach extend = [Arith_ExtSIOp, Arith_ExtUIOp] in {
  def : Arith_Simplify<(Arith_TruncIOp:$result (extend $a)), (replaceWithValue $a),
                       [(HaveSameType $a, $result)]>;
  def : Pat<(Arith_TruncIOp:$result (extend $a), $flags), (Arith_TruncIOp $a, $flags),
            [(Arith_IsWider $a, $result)]>;
  def : Pat<(Arith_TruncIOp:$result (extend $a)), (extend $a), [(Arith_IsWider $result, $a)]>;
}

// When just the upper bits are kept, it does not matter what is shifted in above them.
def TruncateSignedShift
    : Pat<(Arith_TruncIOp:$result (Arith_ShRSIOp $a, $amount, $exact)),
          (Arith_TruncIOp (Arith_ShRUIOp $a, $amount, $exact)),
          [(Constraint<CPred<"rewrite::keeps_upper_bits(ir, $0, $1)">> $amount, $result)]>;

// Indices. A cast there and back gives the operand only if the type between could hold it.

def HoldsAllOf : Constraint<CPred<"rewrite::width(ir, $0) >= rewrite::width(ir, $1)">>;
class IndexRoundTrip<Op cast>
    : Arith_Simplify<(cast:$result (cast:$between $a)), (replaceWithValue $a),
                     [(HaveSameType $a, $result), (HoldsAllOf $between, $a)]>;
def SignedIndexRoundTrip : IndexRoundTrip<Arith_IndexCastOp>;
def UnsignedIndexRoundTrip : IndexRoundTrip<Arith_IndexCastUIOp>;

def SignedIndexOfExtension : Pat<(Arith_IndexCastOp (Arith_ExtSIOp $a)), (Arith_IndexCastOp $a)>;
def UnsignedIndexOfExtension
    : Pat<(Arith_IndexCastUIOp (Arith_ExtUIOp $a)), (Arith_IndexCastUIOp $a)>;

// Floats. Rounding twice differs from rounding once, so the first cast must be exact.

def IsExactCast : Constraint<CPred<"rewrite::is_exact_cast(ir, $0, $1)">>;
def AllowsContraction : Constraint<CPred<"rewrite::allows_contraction(ir, $0)">>;

def NarrowBack
    : Arith_Simplify<(Arith_TruncFOp:$result (Arith_ExtFOp:$wide $x)), (replaceWithValue $x),
                     [(HaveSameType $x, $result), (IsExactCast $x, $wide)]>;
def NarrowExtension
    : Pat<(Arith_TruncFOp:$result (Arith_ExtFOp:$wide $x), $mode, $flags),
          (Arith_TruncFOp $x, $mode, $flags),
          [(Arith_IsWider $x, $result), (IsExactCast $x, $wide)]>;
def WidenBack
    : Arith_Simplify<(Arith_ExtFOp:$result (Arith_TruncFOp $x, $_, $f), $g), (replaceWithValue $x),
                     [(HaveSameType $x, $result), (AllowsContraction $f), (AllowsContraction $g)]>;

class NarrowConversion<Op convert>
    : Pat<(Arith_TruncFOp (convert:$wide $a), IsNullAttr), (convert $a), [(IsExactCast $a, $wide)]>;
def NarrowSignedConversion : NarrowConversion<Arith_SIToFPOp>;
def NarrowUnsignedConversion : NarrowConversion<Arith_UIToFPOp>;

def BitcastTwice : Pat<(Arith_BitcastOp (Arith_BitcastOp $x)), (Arith_BitcastOp $x)>;

#endif
