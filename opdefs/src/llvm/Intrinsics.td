// Ops that call one of LLVM's intrinsics. Those with no format have only the generic form.

class LLVM_IntrinsicOp<string name, list<Trait> traits = [], string overloads = "0">
    : LLVM_Op<"intr." # name, traits> {
  let llvm = Intrinsic<"llvm." # name, overloads>;
}

class LLVM_UpTo<int max> : ConfinedAttr<I32Attr, [IntNonNegative, IntMaxValue<max>]>;

// A function of `count` operands that all have the type of its result.
class LLVM_UniformOp<string name, string what, Type type, string example, int count, dag flags>
    : LLVM_IntrinsicOp<name, [Pure, SameOperandsAndResultType]> {
  let summary = what;
  let description = LLVM_Example<"On vectors, it works lane by lane.", "%x: " # example,
    "%0 = llvm.intr." # name # "(" # !interleave(!listsplat("%x", count), ", ") # ") : (" #
    !interleave(!listsplat(example, count), ", ") # ") -> " # example>.text;
  let arguments = !con(!cond(!eq(count, 1): (ins type:$in), !eq(count, 2): (ins type:$a, type:$b),
                             true: (ins type:$a, type:$b, type:$c)), flags);
  let results = (outs type:$res);
  let assemblyFormat = "`(` operands `)` attr-dict `:` functional-type(operands, results)";
}
class LLVM_FloatFunctionOp<string name, string what, int count = 1>
    : LLVM_UniformOp<name, what, LLVM_Floats, "f32", count, (ins LLVM_Fastmath:$fastmathFlags)>;
class LLVM_IntegerFunctionOp<string name, string what, int count = 1>
    : LLVM_UniformOp<name, what, LLVM_Integers, "i32", count, (ins)>;

def LLVM_FAbsOp : LLVM_FloatFunctionOp<"fabs", "absolute value of a float">;
def LLVM_SqrtOp : LLVM_FloatFunctionOp<"sqrt", "square root">;
def LLVM_ExpOp : LLVM_FloatFunctionOp<"exp", "e to a power">;
def LLVM_Exp2Op : LLVM_FloatFunctionOp<"exp2", "two to a power">;
def LLVM_Exp10Op : LLVM_FloatFunctionOp<"exp10", "ten to a power">;
def LLVM_LogOp : LLVM_FloatFunctionOp<"log", "natural logarithm">;
def LLVM_Log2Op : LLVM_FloatFunctionOp<"log2", "logarithm to base two">;
def LLVM_Log10Op : LLVM_FloatFunctionOp<"log10", "logarithm to base ten">;
def LLVM_SinOp : LLVM_FloatFunctionOp<"sin", "sine">;
def LLVM_CosOp : LLVM_FloatFunctionOp<"cos", "cosine">;
def LLVM_TanOp : LLVM_FloatFunctionOp<"tan", "tangent">;
def LLVM_ASinOp : LLVM_FloatFunctionOp<"asin", "arc sine">;
def LLVM_ACosOp : LLVM_FloatFunctionOp<"acos", "arc cosine">;
def LLVM_ATanOp : LLVM_FloatFunctionOp<"atan", "arc tangent">;
def LLVM_SinhOp : LLVM_FloatFunctionOp<"sinh", "hyperbolic sine">;
def LLVM_CoshOp : LLVM_FloatFunctionOp<"cosh", "hyperbolic cosine">;
def LLVM_TanhOp : LLVM_FloatFunctionOp<"tanh", "hyperbolic tangent">;
def LLVM_FCeilOp : LLVM_FloatFunctionOp<"ceil", "nearest whole number that is not less">;
def LLVM_FFloorOp : LLVM_FloatFunctionOp<"floor", "nearest whole number that is not greater">;
def LLVM_FTruncOp : LLVM_FloatFunctionOp<"trunc", "nearest whole number toward zero">;
def LLVM_RoundOp : LLVM_FloatFunctionOp<"round", "nearest whole number, ties away from zero">;
def LLVM_RoundEvenOp : LLVM_FloatFunctionOp<"roundeven", "nearest whole number, ties to even">;
def LLVM_RintOp : LLVM_FloatFunctionOp<"rint", "whole number by the current rounding mode">;
def LLVM_NearbyintOp : LLVM_FloatFunctionOp<"nearbyint", "`rint` that raises no exception">;
def LLVM_ATan2Op : LLVM_FloatFunctionOp<"atan2", "angle of the point (b, a)", 2>;
def LLVM_PowOp : LLVM_FloatFunctionOp<"pow", "float to a float power", 2>;
def LLVM_CopySignOp : LLVM_FloatFunctionOp<"copysign", "magnitude of one float with the sign of another", 2>;
def LLVM_MaxNumOp : LLVM_FloatFunctionOp<"maxnum", "greater float, ignoring a NaN", 2>;
def LLVM_MinNumOp : LLVM_FloatFunctionOp<"minnum", "lesser float, ignoring a NaN", 2>;
def LLVM_MaximumOp : LLVM_FloatFunctionOp<"maximum", "greater float, or NaN if either is", 2>;
def LLVM_MinimumOp : LLVM_FloatFunctionOp<"minimum", "lesser float, or NaN if either is", 2>;
def LLVM_FMAOp : LLVM_FloatFunctionOp<"fma", "a * b + c, rounded once", 3>;
def LLVM_FMulAddOp : LLVM_FloatFunctionOp<"fmuladd", "a * b + c, rounded once or twice", 3>;

def LLVM_CtPopOp : LLVM_IntegerFunctionOp<"ctpop", "number of bits that are set">;
def LLVM_SMaxOp : LLVM_IntegerFunctionOp<"smax", "greater signed integer", 2>;
def LLVM_SMinOp : LLVM_IntegerFunctionOp<"smin", "lesser signed integer", 2>;
def LLVM_UMaxOp : LLVM_IntegerFunctionOp<"umax", "greater unsigned integer", 2>;
def LLVM_UMinOp : LLVM_IntegerFunctionOp<"umin", "lesser unsigned integer", 2>;

def LLVM_PowIOp : LLVM_IntrinsicOp<"powi", [Pure, AllTypesMatch<["val", "res"]>], "01"> {
  let summary = "float to an integer power";
  let description = LLVM_Example<"The order of the multiplications is not fixed.", "%x: f32, %n: i32",
                                 "%0 = llvm.intr.powi(%x, %n) : (f32, i32) -> f32">.text;
  let arguments = (ins LLVM_Floats:$val, AnySignlessInteger:$power, LLVM_Fastmath:$fastmathFlags);
  let results = (outs LLVM_Floats:$res);
  let assemblyFormat = "`(` operands `)` attr-dict `:` functional-type(operands, results)";
}

def LLVM_SincosOp : LLVM_IntrinsicOp<"sincos", [
    Pure, TypesMatchWith<"the result is a structure of two of the operand's type", "val", "res",
                         "Type::from(StructType::literal(context, &[ty, ty]))">]> {
  let summary = "sine and cosine at once";
  let description = LLVM_Example<"The sine is the first field.", "%x: f32",
    "%0 = llvm.intr.sincos(%x) : (f32) -> !llvm.struct<(f32, f32)>">.text;
  let arguments = (ins LLVM_Floats:$val, LLVM_Fastmath:$fastmathFlags);
  let results = (outs LLVM_Type:$res);
  let assemblyFormat = "`(` operands `)` attr-dict `:` functional-type(operands, results)";
}

def LLVM_IsFPClass : LLVM_IntrinsicOp<"is.fpclass", [
    Pure, TypeMatchesShapeOf<"the result has an i1 for each float", "in", "res", I1>]> {
  let summary = "test of a float's class";
  let description = LLVM_Example<
    "From the lowest, the bits stand for a signalling NaN, a quiet NaN, negative infinity, a negative "
    "normal, subnormal and zero, a positive zero, subnormal and normal, and positive infinity.",
    "%x: f32", "%0 = \"llvm.intr.is.fpclass\"(%x) <{bit = 3 : i32}> : (f32) -> i1">.text;
  let arguments = (ins LLVM_Floats:$in, LLVM_UpTo<1023>:$bit);
  let results = (outs LLVM_Bools:$res);
}

def LLVM_ConstrainedFPTruncIntr
    : LLVM_IntrinsicOp<"experimental.constrained.fptrunc", [Pure], "r0"> {
  let summary = "narrowing of a float under a stated rounding mode";
  let description = LLVM_Example<
    "The result is rounded in that mode, whatever mode the processor is in.", "%x: f64",
    "%0 = llvm.intr.experimental.constrained.fptrunc %x tonearest ignore : f64 to f32">.text;
  let arguments = (ins LLVM_Floats:$arg_0, LLVM_RoundingMode:$roundingmode,
                       LLVM_FPExceptionBehavior:$fpExceptionBehavior);
  let results = (outs LLVM_Floats:$res);
  let assemblyFormat = [{
    $arg_0 $roundingmode $fpExceptionBehavior attr-dict `:` type($arg_0) `to` type($res)
  }];
}

// An integer function with one input for which `flag` lets it give poison.
class LLVM_PartialOp<string name, string what, string flag>
    : LLVM_IntrinsicOp<name, [Pure, AllTypesMatch<["in", "res"]>]> {
  let summary = what;
  let description = LLVM_Example<"`" # flag # "` lets that one input give poison.", "%x: i32",
    "%0 = \"llvm.intr." # name # "\"(%x) <{" # flag # " = false}> : (i32) -> i32">.text;
  let arguments = !dag(ins, [LLVM_Integers, I1Attr], ["in", flag]);
  let results = (outs LLVM_Integers:$res);
}
def LLVM_AbsOp : LLVM_PartialOp<"abs", "absolute value of an integer", "is_int_min_poison">;
def LLVM_CountLeadingZerosOp : LLVM_PartialOp<"ctlz", "number of leading zeros", "is_zero_poison">;
def LLVM_CountTrailingZerosOp : LLVM_PartialOp<"cttz", "number of trailing zeros", "is_zero_poison">;

class LLVM_WithOverflowOp<string name, string what> : LLVM_IntrinsicOp<name # ".with.overflow", [
    Pure, AllTypesMatch<["a", "b"]>,
    TypesMatchWith<"the result is a structure of the operands' type and a bool", "a", "res",
                   "with_flag(context, ty)">]> {
  let summary = what # ", and whether it overflowed";
  let description = LLVM_Example<"The first field wraps around.", "%a: i8, %b: i8",
    "%0 = \"llvm.intr." # name # ".with.overflow\"(%a, %b) : (i8, i8) -> !llvm.struct<(i8, i1)>">.text;
  let arguments = (ins LLVM_Integers:$a, LLVM_Integers:$b);
  let results = (outs LLVM_Type:$res);
}
def LLVM_SAddWithOverflowOp : LLVM_WithOverflowOp<"sadd", "signed sum">;
def LLVM_SSubWithOverflowOp : LLVM_WithOverflowOp<"ssub", "signed difference">;
def LLVM_SMulWithOverflowOp : LLVM_WithOverflowOp<"smul", "signed product">;
def LLVM_UAddWithOverflowOp : LLVM_WithOverflowOp<"uadd", "unsigned sum">;
def LLVM_USubWithOverflowOp : LLVM_WithOverflowOp<"usub", "unsigned difference">;
def LLVM_UMulWithOverflowOp : LLVM_WithOverflowOp<"umul", "unsigned product">;

// Memory.

class LLVM_CopyOp<string name, string what> : LLVM_IntrinsicOp<name, [], "012"> {
  let summary = what;
  let description = LLVM_Example<"The length is in bytes.", "%to: !llvm.ptr, %from: !llvm.ptr, %n: i64",
    "\"llvm.intr." # name #
    "\"(%to, %from, %n) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()">.text;
  let arguments = !con((ins LLVM_AnyPointer:$dst, LLVM_AnyPointer:$src, AnySignlessInteger:$len,
                            I1Attr:$isVolatile, OptionalAttr<DictArrayAttr>:$arg_attrs,
                            OptionalAttr<DictArrayAttr>:$res_attrs),
                       LLVM_Kept<LLVM_Aliasing>.arguments);
}
def LLVM_MemcpyOp : LLVM_CopyOp<"memcpy", "copy between ranges that do not overlap">;
def LLVM_MemmoveOp : LLVM_CopyOp<"memmove", "copy between ranges that may overlap">;

def LLVM_MemsetOp : LLVM_IntrinsicOp<"memset", [], "02"> {
  let summary = "filling of memory with one byte";
  let description = LLVM_Example<"The length is in bytes.", "%to: !llvm.ptr, %byte: i8, %n: i64",
    "\"llvm.intr.memset\"(%to, %byte, %n) <{isVolatile = false}> : (!llvm.ptr, i8, i64) -> ()">.text;
  let arguments = !con((ins LLVM_AnyPointer:$dst, I8:$val, AnySignlessInteger:$len, I1Attr:$isVolatile,
                            OptionalAttr<DictArrayAttr>:$arg_attrs, OptionalAttr<DictArrayAttr>:$res_attrs),
                       LLVM_Kept<LLVM_Aliasing>.arguments);
}

def LLVM_Prefetch : LLVM_IntrinsicOp<"prefetch"> {
  let summary = "hint that memory will soon be used";
  let description = LLVM_Example<
    "`rw` is 1 for a write, `hint` is the locality from 0 to 3, and `cache` is 1 for data.",
    "%p: !llvm.ptr",
    "\"llvm.intr.prefetch\"(%p) <{cache = 1 : i32, hint = 3 : i32, rw = 0 : i32}> : (!llvm.ptr) -> ()">.text;
  let arguments = (ins LLVM_AnyPointer:$addr, LLVM_UpTo<1>:$rw, LLVM_UpTo<3>:$hint,
                       LLVM_UpTo<1>:$cache);
}

def LLVM_StackSaveOp : LLVM_IntrinsicOp<"stacksave", [], "r"> {
  let summary = "the present top of the stack";
  let description = LLVM_Example<"It is of use only to `llvm.intr.stackrestore`.", "",
                                 "%0 = llvm.intr.stacksave : !llvm.ptr">.text;
  let results = (outs LLVM_AnyPointer:$res);
  let assemblyFormat = "attr-dict `:` qualified(type($res))";
}

def LLVM_StackRestoreOp : LLVM_IntrinsicOp<"stackrestore"> {
  let summary = "return to an earlier top of the stack";
  let description = LLVM_Example<"Frees what `llvm.alloca` has given since then.", "%top: !llvm.ptr",
                                 "llvm.intr.stackrestore %top : !llvm.ptr">.text;
  let arguments = (ins LLVM_AnyPointer:$ptr);
  let assemblyFormat = "$ptr attr-dict `:` qualified(type($ptr))";
}

// Promises.

def LLVM_AssumeOp : LLVM_IntrinsicOp<"assume", [], ""> {
  let summary = "promise to the optimizer";
  let description = LLVM_Example<"The condition holds, and so does what each tagged bundle says.",
    "%c: i1, %p: !llvm.ptr, %n: i64",
    "llvm.intr.assume %c [\"align\"(%p, %n : !llvm.ptr, i64)] : i1">.text;
  let arguments = (ins I1:$cond, VariadicOfVariadic<LLVM_Type, "op_bundle_sizes">:$op_bundle_operands,
                       DenseI32ArrayAttr:$op_bundle_sizes, OptionalAttr<ArrayAttr>:$op_bundle_tags);
  let assemblyFormat = [{
    $cond (custom<Bundles>($op_bundle_operands, type($op_bundle_operands), $op_bundle_tags)^)?
    `:` type($cond) attr-dict
  }];
  let verifier = "verify::bundles(ir, *op, op.op_bundle_operands(ir).len(), op.op_bundle_tags(ir))";
}
