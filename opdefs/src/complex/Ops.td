// The complex dialect itself, and its ops.
#ifndef COMPLEX_OPS_TD
#define COMPLEX_OPS_TD

include "Shared.td"
include "arith/Dialect.td"
include "mlir/IR/BuiltinAttributeInterfaces.td"

def Complex_Dialect : Dialect {
  let name = "complex";
  let summary = "Complex numbers";
  let description = "Arithmetic on the builtin type `complex`, whose two parts are floats.";
  let rustPath = "::toy_opdefs::complex";
  let traits = [ExactFormats, Inlinable, Replaceable];
  let dependentDialects = ["::toy_opdefs::arith::dialect"];
  let materializer = "materialize(builder, value, ty)";
}

def Complex_NumberAttr : AttrDef<Complex_Dialect, "Number", [TypedAttrInterface]> {
  let mnemonic = "number";
  let summary = "a complex number";
  let description = "As in `#complex.number<:f32 1.0, -2.0>`.";
  let parameters = (ins "Attr":$real, "Attr":$imag, AttributeSelfTypeParameter<"">:$type);
  let hasCustomAssemblyFormat = 1;
}

defvar Complex_Float = Complex<AnyFloat>;

// Its example is a function in which the op is followed by `usage`.
class Complex_Op<string mnemonic, string noun, string meaning, string usage, list<Trait> traits = []>
    : Op<Complex_Dialect, mnemonic, traits # [Pure]>,
      Ops_Described<noun, meaning, "%z: complex<f32>, %w: complex<f32>, %x: f32, %n: i32",
                    "%0 = complex." # mnemonic # " " # usage>;

defvar Complex_Flags = " (`fastmath` `` $fastmath^)? attr-dict `:` ";

class Complex_UnaryOp<string mnemonic, string noun, string meaning, list<Trait> traits = [SameOperandsAndResultType]>
    : Complex_Op<mnemonic, noun, meaning, "%z : complex<f32>", traits # [Elementwise]> {
  let arguments = (ins Complex_Float:$complex, Arith_FastMath:$fastmath);
  let results = (outs Complex_Float:$result);
  let assemblyFormat = !strconcat("$complex", Complex_Flags, "type($complex)");
}

class Complex_ToFloatOp<string mnemonic, string noun, string meaning>
    : Complex_UnaryOp<mnemonic, noun, meaning, [TypesMatchWith<"complex element type matches result type",
                                                "complex", "result", "$_self.as_complex($_ctxt)">]> {
  let results = (outs AnyFloat:$result);
}

class Complex_BinaryOp<string mnemonic, string noun, string meaning>
    : Complex_Op<mnemonic, noun, meaning, "%z, %w : complex<f32>", [SameOperandsAndResultType, Elementwise]> {
  let arguments = (ins Complex_Float:$lhs, Complex_Float:$rhs, Arith_FastMath:$fastmath);
  let results = (outs Complex_Float:$result);
  let assemblyFormat = !strconcat("$lhs `,` $rhs", Complex_Flags, "type($result)");
}

class Complex_CompareOp<string mnemonic, string noun, string meaning>
    : Complex_Op<mnemonic, noun, meaning, "%z, %w : complex<f32>", [AllTypesMatch<["lhs", "rhs"]>, Elementwise]> {
  let arguments = (ins Complex_Float:$lhs, Complex_Float:$rhs);
  let results = (outs I1:$result);
  let assemblyFormat = "$lhs `,` $rhs attr-dict `:` type($lhs)";
}

def Complex_ReOp : Complex_ToFloatOp<"re", "real part", "The `a` of `a + bi`."> {
  let folder = "part(ir, constants[0]?, 0)";
}
def Complex_ImOp : Complex_ToFloatOp<"im", "imaginary part", "The `b` of `a + bi`."> {
  let folder = "part(ir, constants[0]?, 1)";
}
def Complex_AbsOp : Complex_ToFloatOp<"abs", "magnitude", "The distance from zero.">;
def Complex_AngleOp : Complex_ToFloatOp<"angle", "argument", "The angle from the positive real axis, in radians.">;

def Complex_NegOp : Complex_UnaryOp<"neg", "negation", "Both parts with their signs turned.">;
def Complex_ConjOp : Complex_UnaryOp<"conj", "conjugate", "The imaginary part has its sign turned.">;
def Complex_SignOp : Complex_UnaryOp<"sign", "direction", "The number divided by its magnitude. Zero stays as it is.">;
def Complex_SqrtOp : Complex_UnaryOp<"sqrt", "square root", "The root whose real part is not negative.">;
def Complex_RsqrtOp : Complex_UnaryOp<"rsqrt", "reciprocal square root", "1 divided by the square root.">;
def Complex_ExpOp : Complex_UnaryOp<"exp", "exponential", "e to the power of the number.">;
def Complex_Expm1Op : Complex_UnaryOp<"expm1", "exponential less one", "It stays accurate near zero.">;
def Complex_LogOp : Complex_UnaryOp<"log", "natural logarithm", "Its imaginary part is the number's angle.">;
def Complex_Log1pOp : Complex_UnaryOp<"log1p", "logarithm of one more", "It stays accurate near zero.">;
def Complex_SinOp : Complex_UnaryOp<"sin", "sine", "The operand is in radians.">;
def Complex_CosOp : Complex_UnaryOp<"cos", "cosine", "The operand is in radians.">;
def Complex_TanOp : Complex_UnaryOp<"tan", "tangent", "The operand is in radians.">;
def Complex_TanhOp : Complex_UnaryOp<"tanh", "hyperbolic tangent", "It tends to 1 as the real part grows.">;

def Complex_AddOp : Complex_BinaryOp<"add", "addition", "Adds the parts.">;
def Complex_SubOp : Complex_BinaryOp<"sub", "subtraction", "`lhs` less `rhs`.">;
def Complex_MulOp : Complex_BinaryOp<"mul", "multiplication", "`(ac - bd) + (ad + bc)i`, for `a + bi` and `c + di`.">;
def Complex_DivOp : Complex_BinaryOp<"div", "division", "`lhs` over `rhs`, with no needless overflow on the way.">;
def Complex_PowOp : Complex_BinaryOp<"pow", "power", "`lhs` to the power of `rhs`.">;
def Complex_Atan2Op : Complex_BinaryOp<"atan2", "arctangent of a quotient", "Extends `math.atan2` of `lhs` and `rhs`.">;

def Complex_EqualOp : Complex_CompareOp<"eq", "equality", "Whether both parts are equal.">;
def Complex_NotEqualOp : Complex_CompareOp<"neq", "inequality", "Whether a part differs, or is not a number.">;

def Complex_PowiOp : Complex_Op<"powi", "integer power", "`lhs` to the power of the signed integer `rhs`.",
                                "%z, %n : complex<f32>, i32", [Elementwise, AllTypesMatch<["lhs", "result"]>]> {
  let arguments = (ins Complex_Float:$lhs, AnySignlessInteger:$rhs, OptionalAttr<Arith_FastMathAttr>:$fastmath);
  let results = (outs Complex_Float:$result);
  let assemblyFormat = !strconcat("$lhs `,` $rhs", Complex_Flags, "type($result) `,` type($rhs)");
}

def Complex_CreateOp : Complex_Op<"create", "number from its parts", "`real + imaginary * i`.", "%x, %x : complex<f32>", [
    AllTypesMatch<["real", "imaginary"]>,
    TypesMatchWith<"complex element type matches real operand type", "complex", "real", "$_self.as_complex($_ctxt)">]> {
  let arguments = (ins AnyFloat:$real, AnyFloat:$imaginary);
  let results = (outs Complex_Float:$complex);
  let assemblyFormat = "$real `,` $imaginary attr-dict `:` type($complex)";
}

def Complex_ConstantOp : Complex_Op<"constant", "constant", "Lists the real part and the imaginary part.",
                                    "[0.5, -1.0] : complex<f64>", [ConstantLike]> {
  let arguments = (ins ArrayAttr:$value);
  let results = (outs AnyComplex:$complex);
  let assemblyFormat = "$value attr-dict `:` type($complex)";
  let resultName = "cst";
  let hasVerifier = 1;
}

def Complex_BitcastOp : Complex_Op<"bitcast", "same bits as a scalar, or the other way round",
                                   "The real part is the low half.", "%z : complex<f32> to i64"> {
  let arguments = (ins AnyType:$operand);
  let results = (outs AnyType:$result);
  let assemblyFormat = "$operand attr-dict `:` type($operand) `to` type($result)";
  let folder = "Some(op.operand(ir)).filter(|it| it.ty(ir) == op.result(ir).ty(ir)).map(Into::into)";
  let hasVerifier = 1;
}

#endif
