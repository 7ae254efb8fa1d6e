// convert-math-to-llvm, and the math ops that are one or a few ops of the llvm dialect.
include "lowering/elementwise/Flags.td"
include "math/Dialect.td"
include "mlir/Pass/PassBase.td"

def ConvertMathToLlvm : Pass<"convert-math-to-llvm"> {
  let summary = "Lower the math ops that LLVM has intrinsics for to the llvm dialect";
  let description = [{
    `math.expm1` and `math.log1p` become calls of the C library. For a type that it lacks, or when
    the pass runs on a single function, they become formulas that stay accurate near zero.
  }];
  let options = [
    Option<"approximate_log1p", "approximate-log1p", "bool", "false",
           "Lower log1p to log(1 + x), which loses precision near zero">
  ];
}

// The op has a value for every operand.
class Total<Op from, Op to> : Pat<(from $a), (to $a, "false")>;

// `classes` has LLVM's bit for each of: signaling NaN, quiet NaN, then infinite, normal, subnormal
// and zero below zero, and the same in reverse above it.
class Classify<Op op, int classes> : Pat<(op $x), (LLVM_IsFPClass $x, classes)>;

class Number<string value> : NativeCodeCall<"number_like(builder, $0, " # value # ")">;
defvar One = Number<"1.0">;

let set = "intrinsic" in {
  def : FloatUnary<Math_AbsFOp, LLVM_FAbsOp>;
  def : FloatUnary<Math_SqrtOp, LLVM_SqrtOp>;
  def : FloatUnary<Math_ExpOp, LLVM_ExpOp>;
  def : FloatUnary<Math_Exp2Op, LLVM_Exp2Op>;
  def : FloatUnary<Math_LogOp, LLVM_LogOp>;
  def : FloatUnary<Math_Log2Op, LLVM_Log2Op>;
  def : FloatUnary<Math_Log10Op, LLVM_Log10Op>;
  def : FloatUnary<Math_SinOp, LLVM_SinOp>;
  def : FloatUnary<Math_CosOp, LLVM_CosOp>;
  def : FloatUnary<Math_TanOp, LLVM_TanOp>;
  def : FloatUnary<Math_AsinOp, LLVM_ASinOp>;
  def : FloatUnary<Math_AcosOp, LLVM_ACosOp>;
  def : FloatUnary<Math_AtanOp, LLVM_ATanOp>;
  def : FloatUnary<Math_SinhOp, LLVM_SinhOp>;
  def : FloatUnary<Math_CoshOp, LLVM_CoshOp>;
  def : FloatUnary<Math_TanhOp, LLVM_TanhOp>;
  def : FloatUnary<Math_CeilOp, LLVM_FCeilOp>;
  def : FloatUnary<Math_FloorOp, LLVM_FFloorOp>;
  def : FloatUnary<Math_TruncOp, LLVM_FTruncOp>;
  def : FloatUnary<Math_RoundOp, LLVM_RoundOp>;
  def : FloatUnary<Math_RoundEvenOp, LLVM_RoundEvenOp>;
  def : FloatBinary<Math_Atan2Op, LLVM_ATan2Op>;
  def : FloatBinary<Math_PowFOp, LLVM_PowOp>;
  def : FloatBinary<Math_CopySignOp, LLVM_CopySignOp>;
  def : Pat<(Math_FmaOp $a, $b, $c, $flags), (LLVM_FMAOp $a, $b, $c, (FastMath $flags))>;

  def : Total<Math_AbsIOp, LLVM_AbsOp>;
  def : Total<Math_CountLeadingZerosOp, LLVM_CountLeadingZerosOp>;
  def : Total<Math_CountTrailingZerosOp, LLVM_CountTrailingZerosOp>;
  def : Pat<(Math_CtPopOp $a), (LLVM_CtPopOp $a)>;

  def : Classify<Math_IsNaNOp, 0x003>;
  def : Classify<Math_IsFiniteOp, 0x1f8>;

  def : Pat<(Math_RsqrtOp $x, $flags),
            (LLVM_FDivOp (One $x), (LLVM_SqrtOp $x, (FastMath:$fast $flags)), $fast)>;
}

let set = "approximate" in
def : Pat<(Math_Log1pOp $x, $flags),
          (LLVM_LogOp (LLVM_FAddOp (One $x), $x, (FastMath:$fast $flags)), $fast)>;

// Kahan's formulas. `$u` is rounded, and the quotient corrects for that. The selects take the cases
// in which it is 0/0 or has an infinity. Fast-math flags are dropped, as they would undo it all.
defvar Infinity = Number<"f64::INFINITY">;
let set = "formula" in {
  def : Pattern<(Math_Log1pOp $x), [
    (LLVM_FAddOp:$u (One:$one $x), $x),
    (LLVM_FMulOp:$corrected (LLVM_LogOp $u), (LLVM_FDivOp $x, (LLVM_FSubOp $u, $one))),
    (LLVM_SelectOp (LLVM_OrOp (LLVM_FCmpOp "oeq", $u, $one), (LLVM_FCmpOp "oeq", $u, (Infinity $x))),
                   $x, $corrected)]>;
  def : Pattern<(Math_ExpM1Op $x), [
    (LLVM_FSubOp:$plain (LLVM_ExpOp:$u $x), (One:$one $x)),
    (LLVM_FMulOp:$corrected $plain, (LLVM_FDivOp $x, (LLVM_LogOp $u))),
    (LLVM_SelectOp:$near (LLVM_FCmpOp "oeq", $u, $one), $x, $corrected),
    (LLVM_SelectOp (LLVM_FCmpOp "olt", (LLVM_FAbsOp $x), $one), $near, $plain)]>;
}

// MLIR's pass leaves these ops alone.
let set = "whole-program" in {
  def : Classify<Math_IsInfOp, 0x204>;
  def : Classify<Math_IsNormalOp, 0x108>;
  def : Pat<(Math_ClampFOp $x, $min, $max, $flags),
            (LLVM_MaximumOp (LLVM_MinimumOp $x, $max, (FastMath:$fast $flags)), $min, $fast)>;
}
