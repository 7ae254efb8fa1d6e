// What each index op is in terms of arith, and when it folds.
#ifndef INDEX_PATTERNS_TD
#define INDEX_PATTERNS_TD

include "Ops.td"
include "arith/Dialect.td"

// Constants that mean the same with 32 bits as with 64. The least is left out, since it has no negation.
class Index_Between<int least, int most> : ConfinedAttr<APIntAttr, [IntMinValue<least>, IntMaxValue<most>]>;
defvar Index_Signed = Index_Between<-2147483647, 2147483647>;
defvar Index_Unsigned = Index_Between<0, 2147483647>;
defvar Index_Places = Index_Between<0, 31>;

class Index_Lower<Op from, Op to> : Lower<(from $a, $b), (to $a, $b)>;

def : Index_Lower<Index_AddOp, Arith_AddIOp>;
def : Index_Lower<Index_SubOp, Arith_SubIOp>;
def : Index_Lower<Index_MulOp, Arith_MulIOp>;
def : Index_Lower<Index_AndOp, Arith_AndIOp>;
def : Index_Lower<Index_OrOp, Arith_OrIOp>;
def : Index_Lower<Index_XOrOp, Arith_XOrIOp>;

multiclass Index_Checked<Op from, Op to, Attr left, Attr right = left> {
  def : Index_Lower<from, to>;
  def : Pat<(from (ConstantLikeMatcher left:$a), (ConstantLikeMatcher right:$b)),
            (Index_ConstantOp (to $a, $b))>;
}

defm : Index_Checked<Index_DivSOp, Arith_DivSIOp, Index_Signed>;
defm : Index_Checked<Index_DivUOp, Arith_DivUIOp, Index_Unsigned>;
defm : Index_Checked<Index_CeilDivSOp, Arith_CeilDivSIOp, Index_Signed>;
defm : Index_Checked<Index_CeilDivUOp, Arith_CeilDivUIOp, Index_Unsigned>;
defm : Index_Checked<Index_FloorDivSOp, Arith_FloorDivSIOp, Index_Signed>;
defm : Index_Checked<Index_RemSOp, Arith_RemSIOp, Index_Signed>;
defm : Index_Checked<Index_RemUOp, Arith_RemUIOp, Index_Unsigned>;
defm : Index_Checked<Index_MaxSOp, Arith_MaxSIOp, Index_Signed>;
defm : Index_Checked<Index_MaxUOp, Arith_MaxUIOp, Index_Signed>;
defm : Index_Checked<Index_MinSOp, Arith_MinSIOp, Index_Signed>;
defm : Index_Checked<Index_MinUOp, Arith_MinUIOp, Index_Signed>;
defm : Index_Checked<Index_ShlOp, Arith_ShLIOp, APIntAttr, Index_Places>;
defm : Index_Checked<Index_ShrSOp, Arith_ShRSIOp, Index_Signed, Index_Places>;
defm : Index_Checked<Index_ShrUOp, Arith_ShRUIOp, Index_Unsigned, Index_Places>;

foreach name = Index_Predicates in {
  def : Lower<(Index_CmpOp name, $a, $b), (Arith_CmpIOp name, $a, $b)>;
  def : Pat<(Index_CmpOp name, (ConstantLikeMatcher Index_Signed:$a), (ConstantLikeMatcher Index_Signed:$b)),
            (Index_BoolConstantOp (Arith_CmpIOp name, $a, $b))>;
}

// The integers of arith have no sign of their own, so those that do are left for the lowering to llvm.
// A cast to an index always folds, since a narrower one is just the low bits of that constant.
multiclass Index_Cast<Op from, Op to, Attr portable> {
  def : Lower<(from:$result AnySignlessIntegerOrIndex:$a), (to $a), [(AnySignlessIntegerOrIndex $result)]>;
  def : Pat<(from:$result (ConstantLikeMatcher APIntAttr:$a)), (Index_ConstantOp (to $a, (returnType Index))),
            [(Index $result)]>;
  def : Pat<(from:$result (ConstantLikeMatcher portable:$a)), (Arith_ConstantOp (to $a, (returnType $result))),
            [(AnySignlessInteger $result)]>;
}

defm : Index_Cast<Index_CastSOp, Arith_IndexCastOp, Index_Signed>;
defm : Index_Cast<Index_CastUOp, Arith_IndexCastUIOp, Index_Unsigned>;
def : Lower<(Index_SizeOfOp), (Arith_ConstantOp (splat 64, Index))>;
def : Lower<(Index_ConstantOp $value), (Arith_ConstantOp $value)>;
def : Lower<(Index_BoolConstantOp $value), (Arith_ConstantOp $value)>;

def : Pat<(Index_AddOp $a, IsZero), (replaceWithValue $a)>;
def : Pat<(Index_SubOp $a, IsZero), (replaceWithValue $a)>;
def : Pat<(Index_MulOp $a, IsOne), (replaceWithValue $a)>;
def : Pat<(Index_MulOp $_, IsZero:$zero), (replaceWithValue $zero)>;

#endif
