// The transcendental functions of complex numbers, in terms of their parts.
include "Base.td"

def : Unary<Complex_AngleOp, [(Math_Atan2Op $y, $x)]>;

// The angle does not count at a real part of minus infinity, where it may have no sine.
def : Unary<Complex_ExpOp, [
  (Both:$is_void (Cmp "oeq", $x, (Number<"f64::NEG_INFINITY"> $x)), (Cmp "ueq", (Abs $y), (Infinity $x))),
  (If:$angle $is_void, (Zero $x), $y),
  (Math_ExpOp:$size $x), (Math_ExpOp:$root (Mul $x, (Half $x))),
  (Create (LargeProduct $size, (Math_CosOp $angle), $root, $root),
          (LargeProduct $size, (Math_SinOp $angle), $root, $root))]>;

// Near zero, `exp(x) cos(y) - 1` is `expm1(x) cos(y) - 2 sin(y / 2)^2`.
def : Unary<Complex_Expm1Op, [
  (Complex_ExpOp:$plain $z), (Math_SinOp:$sine (Mul $y, (Half $x))),
  (Sub:$near (Mul (Math_ExpM1Op $x), (Math_CosOp $y)), (Mul (Add $sine, $sine), $sine)),
  (Create (If (Cmp "olt", (Abs $x), (One:$one $x)), $near, (Sub (Re $plain), $one)), (Im $plain))]>;

// Near the unit circle the real part is small, so it comes from `|z|^2 - 1`.
def : Unary<Complex_LogOp, [
  (Max:$high (Abs:$p $x), (Abs:$q $y)), (Min:$low $p, $q), (One:$one $x), (Half:$half $x),
  (Mul:$near (Math_Log1pOp (Add (Mul (Sub $high, $one), (Add $high, $one)), (Mul $low, $low))), $half),
  (Complex_AbsOp:$length (Create (Mul $x, (Scale:$s $x, $y)), (Mul $y, $s), (returnType $z))),
  (Sub:$far (Math_LogOp $length), (Math_LogOp $s)),
  (Create (If (Both (Cmp "ogt", $high, $half), (Cmp "olt", $high, (Two $x))), $near, $far), (Math_Atan2Op $y, $x))]>;

def : Unary<Complex_Log1pOp, [
  (Complex_LogOp:$plain (Create (Add $x, (One $x)), $y, (returnType $z))),
  (Mul:$near (Math_Log1pOp (Add (Mul $x, (Add $x, (Two $x))), (Mul $y, $y))), (Half:$half $x)),
  (Create (If (Cmp "olt", (Max (Abs $x), (Abs $y)), $half), $near, (Re $plain)), (Im $plain))]>;

// `cosh(y) $even + sinh(y) $odd i`. Far from zero, `cosh(y)` is `$root * $rest`.
class Wave<Op op, list<dag> factors> : Unary<op, factors # [
  (Math_ExpOp:$root (Mul (Abs $y), (Half:$half $x))), (Mul:$rest $root, $half),
  (Create (LargeProduct (Math_CoshOp $y), $even, $root, $rest),
          (LargeProduct (Math_SinhOp $y), $odd, $root, (CopySign $rest, $y)))]>;
def : Wave<Complex_SinOp, [(Math_SinOp:$even $x), (Math_CosOp:$odd $x)]>;
def : Wave<Complex_CosOp, [(Math_CosOp:$even $x), (Negate:$odd (Math_SinOp $x))]>;

// `(sinh(x) cosh(x) + sin(y) cos(y) i) / (sinh(x)^2 + cos(y)^2)`, with both sides over `cosh(x)^2`.
def : Unary<Complex_TanhOp, [
  (If:$angle (Both (IsInfinite $x), (Cmp "ueq", (Abs $y), (Infinity $x))), (Zero $x), $y),
  (Math_TanhOp:$tanh $x), (Div:$cosine (Math_CosOp $angle), (Math_CoshOp:$cosh $x)),
  (Add:$divisor (Mul $tanh, $tanh), (Mul $cosine, $cosine)),
  (Create (Div $tanh, $divisor), (Mul (Div (Math_SinOp $angle), $cosh), (Div $cosine, $divisor)))]>;

def : Unary<Complex_TanOp, [
  (Complex_TanhOp:$mirrored (Create $y, $x, (returnType $z))), (Create (Im $mirrored), (Re $mirrored))]>;

// `exp(w log(z))`. A real power gives the magnitude more exactly, unless a factor of it is out of range.
def : Binary<Complex_PowOp, [
  (Re:$log (Complex_LogOp:$polar $z)), (Im:$angle $polar), (Zero:$zero $a), (Mul:$decay $d, $angle),
  (Add:$turn (Mul $c, $angle), (If (Cmp "oeq", $d, $zero), $d, (Mul $d, $log))),
  (Mul:$size (Math_PowFOp (Complex_AbsOp $z), $c), (Math_ExpOp (Negate $decay))),
  (Both:$fits (Cmp "ogt", $size, $zero), (Cmp "olt", $size, (Infinity $a))),
  (Complex_ExpOp:$rest (Create (If $fits, $zero, (Sub (Mul $c, $log), $decay)), $turn, (returnType $z))),
  (If:$factor $fits, $size, (One $a)),
  (Create (Mul $factor, (Re $rest)), (Mul $factor, (Im $rest)))]>;

def : Pattern<(Complex_PowiOp Ieee:$z, $n), [
  (Re:$x $z), (Complex_PowOp $z, (Create (Arith_SIToFPOp $n, (returnType $x)), (Zero $x), (returnType $z)))]>;

// `-i log(u / sqrt(u v))`, for `u = w + z i` and `v = w - z i`. Only the ratio of the operands counts.
// Near zero, the real part is half the angle of `u conj(v)`.
// The imaginary part is `log(|v| / |u|) / 2`, and `|v|^2 - |u|^2` is `4 $cross`.
def : Binary<Complex_Atan2Op, [
  (Max:$high (Max (Abs $a), (Abs $b)), (Max (Abs $c), (Abs $d))),
  (Div:$a1 $a, $high), (Div:$b1 $b, $high), (Div:$c1 $c, $high), (Div:$d1 $d, $high),
  (Create:$u (Sub $c1, $b1), (Add $d1, $a1), (returnType $z)),
  (Create:$v (Add $c1, $b1), (Sub $d1, $a1), (returnType $z)),
  (Add:$dot (Mul $a1, $b1), (Mul $c1, $d1)),
  (Create:$squares (Re (Complex_MulOp $u, $v)), (Add $dot, $dot), (returnType $z)),
  (Complex_AngleOp:$far (Complex_MulOp $u, (Complex_ConjOp (Complex_SqrtOp $squares)))),
  (Add:$along (Mul $a1, $c1), (Mul $b1, $d1)),
  (Mul:$near (Math_Atan2Op (Add $along, $along), (Re (Complex_MulOp $u, (Complex_ConjOp $v)))), (Half $a)),
  (If:$angle (Cmp "olt", (Abs $far), (One $a)), $near, $far),
  (Sub:$cross (Mul $c1, $b1), (Mul $d1, $a1)), (Min:$low (Complex_AbsOp:$p $u), (Complex_AbsOp:$q $v)),
  (Div:$excess (Div (Mul (Abs $cross), (Number<"4.0">:$four $a)), $low), $low),
  (If:$log (IsInfinite $excess), (Mul (Sub (Math_LogOp $q), (Math_LogOp $p)), (Two $a)), (Math_Log1pOp $excess)),
  (Create $angle, (CopySign (Div $log, $four), $cross))]>;
