// The math ops, as calls of the C or the C++ library or in terms of others that are.
include "Arith.td"
include "arith/Matchers.td"
include "math/Dialect.td"

multiclass Function<dag source, string name, string operands, dag arguments> {
  let set = "c99" in
    def : Pat<source, !setdagop(arguments, LibraryCall<name, operands>)>;
  let set = "cpp11" in
    def : Pat<source, !setdagop(arguments, LibraryCall<"std::" # name, operands>)>;
}
multiclass Unary<Op op, string name> { defm : Function<(op EmitCFloatType:$x), name, "$0", (ins $x)>; }
multiclass Binary<Op op, string name> {
  defm : Function<(op EmitCFloatType:$x, $y), name, "$0, $1", (ins $x, $y)>;
}

// These are macros in C, for any type of float.
multiclass Test<Op op, string name> {
  foreach language = ["c99", "cpp11"] in
    let set = language in
      def : Pat<(op EmitCFloatType:$x),
                (NativeCodeCall<"call(builder, \"" # !if(!eq(language, "c99"), "", "std::") # name #
                                "\", Type::I1, &[$0])"> $x)>;
}

defm : Unary<Math_AbsFOp, "fabs">;
defm : Unary<Math_AcosOp, "acos">;
defm : Unary<Math_AcoshOp, "acosh">;
defm : Unary<Math_AsinOp, "asin">;
defm : Unary<Math_AsinhOp, "asinh">;
defm : Unary<Math_AtanOp, "atan">;
defm : Unary<Math_AtanhOp, "atanh">;
defm : Unary<Math_CbrtOp, "cbrt">;
defm : Unary<Math_CeilOp, "ceil">;
defm : Unary<Math_CosOp, "cos">;
defm : Unary<Math_CoshOp, "cosh">;
defm : Unary<Math_ErfOp, "erf">;
defm : Unary<Math_ErfcOp, "erfc">;
defm : Unary<Math_ExpOp, "exp">;
defm : Unary<Math_Exp2Op, "exp2">;
defm : Unary<Math_ExpM1Op, "expm1">;
defm : Unary<Math_FloorOp, "floor">;
defm : Unary<Math_LogOp, "log">;
defm : Unary<Math_Log10Op, "log10">;
defm : Unary<Math_Log1pOp, "log1p">;
defm : Unary<Math_Log2Op, "log2">;
defm : Unary<Math_RoundOp, "round">;
defm : Unary<Math_RoundEvenOp, "nearbyint">;
defm : Unary<Math_SinOp, "sin">;
defm : Unary<Math_SinhOp, "sinh">;
defm : Unary<Math_SqrtOp, "sqrt">;
defm : Unary<Math_TanOp, "tan">;
defm : Unary<Math_TanhOp, "tanh">;
defm : Unary<Math_TruncOp, "trunc">;
defm : Binary<Math_Atan2Op, "atan2">;
defm : Binary<Math_CopySignOp, "copysign">;
defm : Binary<Math_PowFOp, "pow">;
defm : Function<(Math_FmaOp EmitCFloatType:$x, $y, $z), "fma", "$0, $1, $2", (ins $x, $y, $z)>;
defm : Test<Math_IsFiniteOp, "isfinite">;
defm : Test<Math_IsInfOp, "isinf">;
defm : Test<Math_IsNaNOp, "isnan">;
defm : Test<Math_IsNormalOp, "isnormal">;

let set = "simpler" in {
  def : Pat<(Math_RsqrtOp EmitCFloatType:$x),
            (Arith_DivFOp (Arith_ConstantOp (splat 1, $x)), (Math_SqrtOp $x))>;
  def : Pattern<(Math_SincosOp EmitCFloatType:$x), [(Math_SinOp $x), (Math_CosOp $x)]>;
  def : Pat<(Math_ClampFOp EmitCFloatType:$x, $low, $high),
            (Arith_MaximumFOp (Arith_MinimumFOp $x, $high), $low)>;
  def : Pattern<(Math_AbsIOp AnySignlessIntegerOrIndex:$a), [
    (Arith_ConstantOp:$zero (splat 0, $a)),
    (Arith_SelectOp (Arith_CmpIOp "slt", $a, $zero), (Arith_SubIOp $zero, $a), $a)]>;
  def : Pattern<(Arith_AddUIExtendedOp AnySignlessInteger:$a, $b),
                [(Arith_AddIOp:$sum $a, $b), (Arith_CmpIOp "ult", $sum, $a)]>;
}
