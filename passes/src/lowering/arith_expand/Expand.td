// arith-expand, and the expansions that it applies.
include "arith/Matchers.td"
include "mlir/Pass/PassBase.td"

def ArithExpand : Pass<"arith-expand"> {
  let summary = "Write rounding divisions, minima, maxima and scaled casts with simpler arith ops";
  let options = [
    Option<"include_bf16", "include-bf16", "bool", "false",
           "Also write casts between bf16 and f32 with integer ops">
  ];
}


// Dividing rounds toward zero, which is the wrong way for an inexact quotient of one sign.
let set = "division" in {
  def CeilDivSI : Pattern<(Arith_CeilDivSIOp Arith_HasConstants:$a, $b), [
    (Arith_ConstantOp:$zero (splat 0, $a)), (Arith_ConstantOp:$one (splat 1, $a)), (Arith_DivSIOp:$quotient $a, $b),
    (Arith_SelectOp
      (Arith_AndIOp (Arith_CmpIOp "ne", $a, (Arith_MulIOp $quotient, $b)),
                    (Arith_CmpIOp "eq", (Arith_CmpIOp "slt", $a, $zero),
                                        (Arith_CmpIOp "slt", $b, $zero))),
      (Arith_AddIOp $quotient, $one), $quotient)]>;

  def FloorDivSI : Pattern<(Arith_FloorDivSIOp Arith_HasConstants:$a, $b), [
    (Arith_DivSIOp:$quotient $a, $b),
    (Arith_SelectOp
      (Arith_AndIOp (Arith_CmpIOp "ne", $a, (Arith_MulIOp $quotient, $b)),
                    (Arith_CmpIOp "ne", (Arith_CmpIOp "slt", $a, (Arith_ConstantOp:$zero (splat 0, $a))),
                                        (Arith_CmpIOp "slt", $b, $zero))),
      (Arith_AddIOp $quotient, (Arith_ConstantOp (splat -1, $a))), $quotient)]>;

  def CeilDivUI : Pat<(Arith_CeilDivUIOp Arith_HasConstants:$a, $b),
    (Arith_SelectOp (Arith_CmpIOp "eq", $a, (Arith_ConstantOp:$zero (splat 0, $a))), $zero,
                    (Arith_AddIOp (Arith_DivUIOp (Arith_SubIOp $a, (Arith_ConstantOp:$one (splat 1, $a))), $b), $one))>;
}

// The integers with the shape and the width of the floats `$0`.
def BitsOf : NativeCodeCall<"bits_type(builder, $0)">;

class IntegerExtremum<Op op, string order>
    : Pat<(op $a, $b), (Arith_SelectOp (Arith_CmpIOp order, $a, $b), $a, $b)>;

// `order` is true if either operand is a NaN.
class NumberExtremum<Op op, string order>
    : Pattern<(op $x, $y), [
        (Arith_SelectOp:$chosen (Arith_CmpFOp order, $x, $y), $x, $y),
        (Arith_SelectOp (Arith_CmpFOp "uno", $x, $x), $y, $chosen)]>;

// Equal operands differ at most in the sign of a zero, which `merge` settles.
class FloatExtremum<Op op, string order, Op merge>
    : Pattern<(op $x, $y), [
        (Arith_SelectOp:$chosen (Arith_CmpFOp order, $x, $y), $x, $y),
        (Arith_SelectOp:$unequal (Arith_CmpFOp "uno", $y, $y), $y, $chosen),
        (Arith_SelectOp (Arith_CmpFOp "oeq", $x, $y),
                        (Arith_BitcastOp (merge (Arith_BitcastOp $x, (returnType (BitsOf $x))),
                                                (Arith_BitcastOp $y, (returnType (BitsOf $y)))),
                                         (returnType $x)),
                        $unequal)]>;

let set = "extremum" in {
  def MaxSI : IntegerExtremum<Arith_MaxSIOp, "sgt">;
  def MaxUI : IntegerExtremum<Arith_MaxUIOp, "ugt">;
  def MinSI : IntegerExtremum<Arith_MinSIOp, "slt">;
  def MinUI : IntegerExtremum<Arith_MinUIOp, "ult">;
  def MaxNumF : NumberExtremum<Arith_MaxNumFOp, "ugt">;
  def MinNumF : NumberExtremum<Arith_MinNumFOp, "ult">;
  def MaximumF : FloatExtremum<Arith_MaximumFOp, "ugt", Arith_AndIOp>;
  def MinimumF : FloatExtremum<Arith_MinimumFOp, "ult", Arith_OrIOp>;
}

// The scale `$0` as a power of two of the type of `$1`, with the fast-math flags `$2`.
def Scale : NativeCodeCall<"scale(builder, $0, $1, $2)">;
def IsScale : Type<CPred<"is_scale(context, ty)">>;
def IsWiderThanScale : Type<CPred<"ty.element_or_self(context).bit_width(context) > Some(8)">>;
def HaveSameShape : Constraint<CPred<"$0.ty(ir).shape(ir) == $1.ty(ir).shape(ir)">>;

let set = "scaling" in {
  def ScalingExtF
      : Pattern<(Arith_ScalingExtFOp:$result $x, IsScale:$scale, $flags), [
          (Scale:$factor $scale, $result, $flags),
          (Arith_MulFOp (Arith_ExtFOp $x, $flags, (returnType $result)), $factor, $flags)],
          [(IsWiderThanScale $result), (HaveSameShape $x, $scale)]>;
  def ScalingTruncF
      : Pat<(Arith_ScalingTruncFOp IsWiderThanScale:$x, IsScale:$scale, $mode, $flags),
            (Arith_TruncFOp (Arith_DivFOp $x, (Scale $scale, $x, $flags), $flags), $mode, $flags),
            [(HaveSameShape $x, $scale)]>;
}

// A bf16 is the upper half of an f32.
class Static<Type element>
    : AllOfType<[TypeOrValueSemanticsContainer<element, "">, Arith_HasConstants]>;

let set = "bf16" in {
  def ExtendBF16 : Pattern<(Arith_ExtFOp:$result Static<BF16>:$x), [
    (Arith_ExtUIOp:$wide (Arith_BitcastOp $x, (returnType (BitsOf $x))),
                         (returnType (BitsOf $result))),
    (Arith_BitcastOp (Arith_ShLIOp $wide, (Arith_ConstantOp (splat 16, $wide))))],
    [(Static<F32> $result)]>;

  // Adding just under a half, and the last bit that is kept, rounds ties to even.
  def TruncateToBF16 : Pattern<(Arith_TruncFOp:$result Static<F32>:$x, IsNullAttr), [
    (Arith_CmpFOp:$is_nan "une", $x, $x),
    (Arith_BitcastOp:$bits $x, (returnType (BitsOf $x))),
    (Arith_AndIOp:$is_odd (Arith_ShRUIOp $bits, (Arith_ConstantOp:$half (splat 16, $bits))), (Arith_ConstantOp (splat 1, $bits))),
    (Arith_AddIOp:$rounded $bits, (Arith_AddIOp $is_odd, (Arith_ConstantOp (splat 0x7fff, $bits)))),
    (Arith_TruncIOp:$upper (Arith_ShRUIOp $rounded, $half), (returnType (BitsOf $result))),
    (Arith_BitcastOp (Arith_SelectOp $is_nan, (Arith_ConstantOp (splat 0x7fc0, $upper)), $upper))],
    [(Static<BF16> $result)]>;
}
