// What the formulas for complex ops are written with.
#ifndef LOWERING_COMPLEX_BASE_TD
#define LOWERING_COMPLEX_BASE_TD

include "complex/Ops.td"
include "math/Dialect.td"
include "mlir/IR/PatternBase.td"

defvar Re = Complex_ReOp;
defvar Im = Complex_ImOp;
defvar Create = Complex_CreateOp;
defvar Add = Arith_AddFOp;
defvar Sub = Arith_SubFOp;
defvar Mul = Arith_MulFOp;
defvar Div = Arith_DivFOp;
defvar Negate = Arith_NegFOp;
defvar Max = Arith_MaximumFOp;
defvar Min = Arith_MinimumFOp;
defvar Cmp = Arith_CmpFOp;
defvar If = Arith_SelectOp;
defvar Both = Arith_AndIOp;
defvar Either = Arith_OrIOp;
defvar Abs = Math_AbsFOp;
defvar CopySign = Math_CopySignOp;

// A constant of the type of `$0`.
class Number<string value> : NativeCodeCall<"floats::number(builder, $0, " # value # ")">;
defvar Zero = Number<"0.0">;
defvar Half = Number<"0.5">;
defvar One = Number<"1.0">;
defvar Two = Number<"2.0">;
defvar Infinity = Number<"f64::INFINITY">;

def IsInfinite : NativeCodeCall<"floats::is_infinite(builder, $0)">;
// A power of four that takes the greater of `$0` and `$1` away from the ends of the range.
def Scale : NativeCodeCall<"floats::scale(builder, $0, $1)">;
// `$0 * $1`, where `$0` is `$2 * $3` and may have overflowed. It is zero if `$1` is.
def LargeProduct : NativeCodeCall<"floats::large_product(builder, $0, $1, [$2, $3])">;

// The formulas need infinities, NaNs and zeros with a sign.
defvar Ieee = Complex<AnyTypeOf<[F16, BF16, F32, F64, F80, F128]>>;

// The steps see the operand `$z` as `$x + $y i`.
class Unary<Op op, list<dag> steps> : Pattern<(op Ieee:$z), [(Re:$x $z), (Im:$y $z)] # steps>;

// The steps see the operands `$z` and `$w` as `$a + $b i` and `$c + $d i`.
defvar BothParts = [(Re:$a $z), (Im:$b $z), (Re:$c $w), (Im:$d $w)];
class Binary<Op op, list<dag> steps> : Pattern<(op Ieee:$z, $w), BothParts # steps>;

#endif
