// Roots, powers, logarithms and trigonometry: functions whose results are approximations.
#ifndef MATH_ELEMENTARYOPS_TD
#define MATH_ELEMENTARYOPS_TD

include "Base.td"

// These fold with the `libm` crate, which gives the same bits on every host.
class Math_ElementaryOp<string mnemonic> : Arith_FloatUnaryOpOf<Math_Dialect, mnemonic> {
  let laws = [Arith_Law<"elementary", "op.fastmath(ir), libm::" # mnemonic>];
}

class Math_ElementaryBinaryOp<string mnemonic, string function = mnemonic>
    : Arith_FloatBinaryOpOf<Math_Dialect, mnemonic> {
  let laws = [Arith_Law<"elementary_binary", "op.fastmath(ir), libm::" # function>];
}

def Math_SqrtOp : Arith_FloatUnaryOpOf<Math_Dialect, "sqrt"> {
  let summary = "square root";
  let meaning = "The square root, or a NaN for a number below zero.";
  let laws = [Arith_Unary<"Float", "fold::square_root(*a)">];
}

def Math_RsqrtOp : Arith_FloatUnaryOpOf<Math_Dialect, "rsqrt"> {
  let summary = "reciprocal square root";
  let meaning = "One over the square root.";
}

def Math_CbrtOp : Arith_FloatUnaryOpOf<Math_Dialect, "cbrt"> {
  let summary = "cube root";
  let meaning = "The real cube root, which has the sign of the operand.";
}

def Math_ExpOp : Math_ElementaryOp<"exp"> {
  let summary = "exponential";
  let meaning = "e to the power of the operand.";
}

def Math_Exp2Op : Math_ElementaryOp<"exp2"> {
  let summary = "exponential to base 2";
  let meaning = "2 to the power of the operand.";
}

def Math_ExpM1Op : Math_ElementaryOp<"expm1"> {
  let summary = "exponential less one";
  let meaning = "`exp(x) - 1`, which stays accurate for `x` near zero.";
}

def Math_LogOp : Math_ElementaryOp<"log"> {
  let summary = "natural logarithm";
  let meaning = "The logarithm to base e.";
}

def Math_Log2Op : Math_ElementaryOp<"log2"> {
  let summary = "binary logarithm";
  let meaning = "The logarithm to base 2.";
}

def Math_Log10Op : Math_ElementaryOp<"log10"> {
  let summary = "decimal logarithm";
  let meaning = "The logarithm to base 10.";
}

def Math_Log1pOp : Math_ElementaryOp<"log1p"> {
  let summary = "logarithm of one more";
  let meaning = "`log(1 + x)`, which stays accurate for `x` near zero.";
}

def Math_PowFOp : Math_ElementaryBinaryOp<"powf", "pow"> {
  let summary = "power";
  let meaning = "`lhs` to the power of `rhs`.";
}

def Math_SinOp : Math_ElementaryOp<"sin"> {
  let summary = "sine";
  let meaning = "The sine of an angle.";
}

def Math_CosOp : Math_ElementaryOp<"cos"> {
  let summary = "cosine";
  let meaning = "The cosine of an angle.";
}

def Math_TanOp : Math_ElementaryOp<"tan"> {
  let summary = "tangent";
  let meaning = "The tangent of an angle.";
}

def Math_SincosOp
    : Math_Op<"sincos", [SameOperandsAndResultShape, AllTypesMatch<["operand", "sin", "cos"]>]> {
  let summary = "sine and cosine";
  let meaning = "Both the sine and the cosine of an angle.";
  let arguments = (ins FloatLike:$operand, Arith_FastMath:$fastmath);
  let results = (outs FloatLike:$sin, FloatLike:$cos);
  let assemblyFormat = "$operand" # fastMathFormat # "attr-dict `:` type($operand)";
  let parameters = "%angle: f32";
  let resultNames = "%sin, %cos";
  let usage = "%angle : f32";
}

def Math_AsinOp : Math_ElementaryOp<"asin"> {
  let summary = "inverse sine";
  let meaning = "The angle from -pi/2 to pi/2 that has this sine.";
}

def Math_AcosOp : Math_ElementaryOp<"acos"> {
  let summary = "inverse cosine";
  let meaning = "The angle from 0 to pi that has this cosine.";
}

def Math_AtanOp : Math_ElementaryOp<"atan"> {
  let summary = "inverse tangent";
  let meaning = "The angle from -pi/2 to pi/2 that has this tangent.";
}

def Math_Atan2Op : Math_ElementaryBinaryOp<"atan2"> {
  let summary = "angle of a point";
  let meaning = "The angle from -pi to pi of the point whose y is `lhs` and whose x is `rhs`.";
}

def Math_SinhOp : Math_ElementaryOp<"sinh"> {
  let summary = "hyperbolic sine";
  let meaning = "`(exp(x) - exp(-x)) / 2`.";
}

def Math_CoshOp : Math_ElementaryOp<"cosh"> {
  let summary = "hyperbolic cosine";
  let meaning = "`(exp(x) + exp(-x)) / 2`.";
}

def Math_TanhOp : Math_ElementaryOp<"tanh"> {
  let summary = "hyperbolic tangent";
  let meaning = "`sinh(x) / cosh(x)`.";
}

def Math_AsinhOp : Math_ElementaryOp<"asinh"> {
  let summary = "inverse hyperbolic sine";
  let meaning = "The number that has this hyperbolic sine.";
}

def Math_AcoshOp : Math_ElementaryOp<"acosh"> {
  let summary = "inverse hyperbolic cosine";
  let meaning = "The number, not below zero, that has this hyperbolic cosine.";
}

def Math_AtanhOp : Math_ElementaryOp<"atanh"> {
  let summary = "inverse hyperbolic tangent";
  let meaning = "The number that has this hyperbolic tangent.";
}

def Math_ErfOp : Math_ElementaryOp<"erf"> {
  let summary = "error function";
  let meaning = "Gauss's error function, which rises from -1 to 1.";
}

def Math_ErfcOp : Math_ElementaryOp<"erfc"> {
  let summary = "complementary error function";
  let meaning = "`1 - erf(x)`, which stays accurate for large `x`.";
}

#endif
