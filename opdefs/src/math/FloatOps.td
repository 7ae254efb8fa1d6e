// Signs, rounding, classification and compound arithmetic of floats.
#ifndef MATH_FLOATOPS_TD
#define MATH_FLOATOPS_TD

include "Base.td"

// `mode` is a `Rounding`.
class Math_RoundingOp<string mnemonic, string mode> : Arith_FloatUnaryOpOf<Math_Dialect, mnemonic> {
  let laws = [Arith_Unary<"Float", "fold::number(a.round_to_integral(Rounding::" # mode # "))">];
}

// `test` is a method of `Float`.
class Math_ClassifyOp<string mnemonic, string test>
    : Math_Op<mnemonic, [Arith_BoolsShapedAs<"operand">]> {
  let arguments = (ins FloatLike:$operand, Arith_FastMath:$fastmath);
  let results = (outs BoolLike:$result);
  let assemblyFormat = "$operand attr-dict `:` type($operand)";
  let laws = [Arith_Unary<"Float", "Some(Int::from_bool(a." # test # "()))">];
  let parameters = "%x: f32";
  let usage = "%x : f32";
}

def Math_AbsFOp : Arith_FloatUnaryOpOf<Math_Dialect, "absf"> {
  let summary = "floating-point magnitude";
  let meaning = "The operand with its sign cleared.";
  let laws = [Arith_Unary<"Float", "Some(a.abs())">];
}

def Math_CopySignOp : Arith_FloatBinaryOpOf<Math_Dialect, "copysign"> {
  let summary = "transfer of a sign";
  let meaning = "The magnitude of `lhs` with the sign of `rhs`.";
  let laws = [Arith_Binary<"Float", "Some(a.copy_sign(*b))">];
}

def Math_CeilOp : Math_RoundingOp<"ceil", "Up"> {
  let summary = "rounding up";
  let meaning = "The least whole number that is not below the operand.";
}

def Math_FloorOp : Math_RoundingOp<"floor", "Down"> {
  let summary = "rounding down";
  let meaning = "The greatest whole number that is not above the operand.";
}

def Math_TruncOp : Math_RoundingOp<"trunc", "TowardZero"> {
  let summary = "rounding toward zero";
  let meaning = "The operand without its fraction.";
}

def Math_RoundOp : Math_RoundingOp<"round", "NearestAway"> {
  let summary = "rounding with ties away from zero";
  let meaning = "The nearest whole number; of two as near, the one further from zero.";
}

def Math_RoundEvenOp : Math_RoundingOp<"roundeven", "NearestEven"> {
  let summary = "rounding with ties to even";
  let meaning = "The nearest whole number; of two as near, the even one.";
}

def Math_IsFiniteOp : Math_ClassifyOp<"isfinite", "is_finite"> {
  let summary = "test for a finite number";
  let meaning = "Whether the operand is neither an infinity nor a NaN.";
}

def Math_IsInfOp : Math_ClassifyOp<"isinf", "is_infinite"> {
  let summary = "test for an infinity";
  let meaning = "Whether the operand is an infinity of either sign.";
}

def Math_IsNaNOp : Math_ClassifyOp<"isnan", "is_nan"> {
  let summary = "test for a NaN";
  let meaning = "Whether the operand is a NaN, quiet or signaling.";
}

def Math_IsNormalOp : Math_ClassifyOp<"isnormal", "is_normal"> {
  let summary = "test for a normal number";
  let meaning = "Whether the operand is finite, and neither zero nor subnormal.";
}

def Math_FmaOp : Math_Op<"fma", [SameOperandsAndResultType]> {
  let summary = "fused multiplication and addition";
  let meaning = "`a * b + c`, rounded only once.";
  let arguments = (ins FloatLike:$a, FloatLike:$b, FloatLike:$c, Arith_FastMath:$fastmath);
  let results = (outs FloatLike:$result);
  let assemblyFormat = "$a `,` $b `,` $c" # fastMathFormat # "attr-dict `:` type($result)";
  let parameters = "%slope: f64, %x: f64, %offset: f64";
  let usage = "%slope, %x, %offset : f64";
}

def Math_ClampFOp : Math_Op<"clampf", [SameOperandsAndResultType]> {
  let summary = "restriction to a range";
  let meaning = "The number from `min` to `max` that is nearest to `value`; poison if `min > max`.";
  let arguments = (ins FloatLike:$value, FloatLike:$min, FloatLike:$max, Arith_FastMath:$fastmath);
  let results = (outs FloatLike:$result);
  let assemblyFormat = "$value `to` ` ` `[` $min `,` $max `]`" # fastMathFormat #
                       "attr-dict `:` type($result)";
  let parameters = "%x: f32, %low: f32, %high: f32";
  let usage = "%x to [%low, %high] : f32";
}

def Math_FPowIOp
    : Math_Op<"fpowi", [SameOperandsAndResultShape, AllTypesMatch<["lhs", "result"]>]> {
  let summary = "whole power of a float";
  let meaning = "`lhs` to the power of the signed integer `rhs`.";
  let arguments = (ins FloatLike:$lhs, SignlessIntegerOrIndexLike:$rhs, Arith_FastMath:$fastmath);
  let results = (outs FloatLike:$result);
  let assemblyFormat =
      "$lhs `,` $rhs" # fastMathFormat # "attr-dict `:` type($lhs) `,` type($rhs)";
  let parameters = "%rate: f64, %years: i32";
  let usage = "%rate, %years : f64, i32";
}

#endif
