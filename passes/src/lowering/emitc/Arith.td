// The arith ops that are a fixed piece of C. The operands already have their C types.
#ifndef LOWERING_EMITC_ARITH_TD
#define LOWERING_EMITC_ARITH_TD

include "arith/Dialect.td"
include "emitc/Dialect.td"

// An integer in a type for which C's operators read it as signed, or as unsigned and wrap.
def Signed : NativeCodeCall<"integers::signed(builder, $0)">;
def Unsigned : NativeCodeCall<"integers::unsigned(builder, $0)">;
// ... and which is no narrower than `int`, to which C would promote it.
def Promoted : NativeCodeCall<"integers::promoted(builder, $0)">;
// The low bits of `$0`, in the type of `$1`.
def Like : NativeCodeCall<"integers::like(builder, $0, $1)">;
// A call of the function of <math.h> for the operands' type.
class LibraryCall<string name, string operands>
    : NativeCodeCall<"library_call(builder, \"" # name # "\", &[" # operands # "])">;

class IntegerOperator<Op from, Op to, NativeCodeCall read, list<dag> conditions = []>
    : Pattern<(from $a, $b), [(read:$x $a), (Like (to $x, (read $b), (returnType $x)), $a)], conditions>;

class BoolOperator<Op from, Op to>
    : Pat<(from I1:$a, $b), (to $a, $b, (returnType $a)), [], [], (addBenefit 1)>;

def IsNotBool : Type<Neg<I1.predicate>>;
def NoSignedWrap : AttrConstraint<CPred<"integers::has_no_signed_wrap(context, attr)">>;

class SignedOperator<Op from, Op to>
    : Pat<(from IsNotBool:$a, $b, NoSignedWrap), (to $a, $b, (returnType $a)), [], [], (addBenefit 1)>;

class FloatOperator<Op from, Op to> : Pat<(from $x, $y), (to $x, $y, (returnType $x))>;

let set = "arith" in {
  def : IntegerOperator<Arith_AddIOp, EmitC_AddOp, Unsigned>;
  def : IntegerOperator<Arith_SubIOp, EmitC_SubOp, Unsigned>;
  def : IntegerOperator<Arith_MulIOp, EmitC_MulOp, Promoted>;
  def : IntegerOperator<Arith_DivSIOp, EmitC_DivOp, Signed>;
  def : IntegerOperator<Arith_DivUIOp, EmitC_DivOp, Unsigned>;
  def : IntegerOperator<Arith_RemSIOp, EmitC_RemOp, Signed>;
  def : IntegerOperator<Arith_RemUIOp, EmitC_RemOp, Unsigned>;
  def : IntegerOperator<Arith_AndIOp, EmitC_BitwiseAndOp, Unsigned>;
  def : IntegerOperator<Arith_OrIOp, EmitC_BitwiseOrOp, Unsigned>;
  def : IntegerOperator<Arith_XOrIOp, EmitC_BitwiseXorOp, Unsigned>;
  def : BoolOperator<Arith_AndIOp, EmitC_BitwiseAndOp>;
  def : BoolOperator<Arith_OrIOp, EmitC_BitwiseOrOp>;
  def : BoolOperator<Arith_XOrIOp, EmitC_BitwiseXorOp>;

  def : FloatOperator<Arith_AddFOp, EmitC_AddOp>;
  def : FloatOperator<Arith_SubFOp, EmitC_SubOp>;
  def : FloatOperator<Arith_MulFOp, EmitC_MulOp>;
  def : FloatOperator<Arith_DivFOp, EmitC_DivOp>;
  def : Pat<(Arith_NegFOp $x), (EmitC_UnaryMinusOp $x, (returnType $x))>;
  def : Pat<(Arith_RemFOp $x, $y), (LibraryCall<"fmod", "$0, $1"> $x, $y)>;
}

// An overflow gives poison in arith, and is undefined in C even if the result is never used. So a
// whole program does without these.
let set = "nsw" in {
  def : SignedOperator<Arith_AddIOp, EmitC_AddOp>;
  def : SignedOperator<Arith_SubIOp, EmitC_SubOp>;
  def : SignedOperator<Arith_MulIOp, EmitC_MulOp>;
}

#endif
