// The algebraic ops on complex numbers, in terms of their parts.
include "Base.td"

class ByParts<Op op, Op each> : Pat<(op $z, $w, $flags),
  (Create (each (Re $z), (Re $w), $flags), (each (Im $z), (Im $w), $flags))>;
def : ByParts<Complex_AddOp, Add>;
def : ByParts<Complex_SubOp, Sub>;

class Comparison<Op op, string predicate, Op join> : Pattern<(op $z, $w),
  BothParts # [(join (Cmp predicate, $a, $c), (Cmp predicate, $b, $d))]>;
def : Comparison<Complex_EqualOp, "oeq", Both>;
def : Comparison<Complex_NotEqualOp, "une", Either>;

def : Pat<(Complex_NegOp $z, $flags), (Create (Negate (Re $z), $flags), (Negate (Im $z), $flags))>;
def : Pat<(Complex_ConjOp $z, $flags), (Create (Re $z), (Negate (Im $z), $flags))>;

def : Pattern<(Complex_MulOp $z, $w, $flags), BothParts # [
  (Create (Sub (Mul $a, $c, $flags), (Mul $b, $d, $flags), $flags),
          (Add (Mul $b, $c, $flags), (Mul $a, $d, $flags), $flags))]>;

// Smith's method: both numbers are multiplied by `$u - $v i`, the divisor's conjugate over its greater part.
def : Binary<Complex_DivOp, [
  (Mul:$a1 $a, (Scale:$s $a, $b)), (Mul:$b1 $b, $s),
  (Mul:$c1 $c, (Scale:$t $c, $d)), (Mul:$d1 $d, $t),
  (Cmp:$is_flat "oge", (Abs $c), (Abs $d)),
  (Div:$ratio (If $is_flat, $d, $c), (If $is_flat, $c, $d)),
  (If:$u $is_flat, (One:$one $a), $ratio), (If:$v $is_flat, $ratio, $one),
  (Add:$divisor (Mul $c1, $u), (Mul $d1, $v)),
  (Mul:$re (Div (Add (Mul $a1, $u), (Mul $b1, $v)), $divisor), (Div:$back $t, $s)),
  (Mul:$im (Div (Sub (Mul $b1, $u), (Mul $a1, $v)), $divisor), $back),

  // Where that gives no number at all, the result is infinite or zero as in C. Of an infinite
  // operand only the direction counts.
  (Either:$is_large (IsInfinite:$a_inf $a), (IsInfinite:$b_inf $b)),
  (Either:$is_small (IsInfinite:$c_inf $c), (IsInfinite:$d_inf $d)),
  (Zero:$zero $a), (Infinity:$infinity $a),
  (If:$a2 $is_large, (CopySign (If $a_inf, $one, $zero), $a), $a1),
  (If:$b2 $is_large, (CopySign (If $b_inf, $one, $zero), $b), $b1),
  (If:$c2 $is_small, (CopySign (If $c_inf, $one, $zero), $c), $c1),
  (If:$d2 $is_small, (CopySign (If $d_inf, $one, $zero), $d), $d1),
  (Mul:$limit (If $is_large, $infinity, $one), (If $is_small, $zero, $one)),
  (Both:$is_pole (Cmp "oeq", $c, $zero), (Cmp "oeq", $d, $zero)),
  (If:$re2 $is_pole, (Mul (CopySign:$pole $infinity, $c), $a), (Mul $limit, (Add (Mul $a2, $c2), (Mul $b2, $d2)))),
  (If:$im2 $is_pole, (Mul $pole, $b), (Mul $limit, (Sub (Mul $b2, $c2), (Mul $a2, $d2)))),
  (Both:$is_lost (Cmp "uno", $re, $re), (Cmp "uno", $im, $im)),
  (Create (If $is_lost, $re2, $re), (If $is_lost, $im2, $im))]>;

// An infinite part wins over a NaN.
def : Unary<Complex_AbsOp, [
  (Max:$high (Abs:$p $x), (Abs:$q $y)), (Div:$ratio (Min:$low $p, $q), $high),
  (Mul:$length $high, (Math_SqrtOp (Add (Mul $ratio, $ratio), (One $x)))),
  (If (Either (Cmp "oeq", $p, (Infinity:$infinity $x)), (Cmp "oeq", $q, $infinity)), $infinity,
      (If (Cmp "oeq", $low, (Zero $x)), $high, $length))]>;

def : Unary<Complex_SignOp, [
  (Max:$high (Abs:$p $x), (Abs:$q $y)),
  (If:$u (Cmp "oeq", $p, $high), (CopySign (One:$one $x), $x), (Div $x, $high)),
  (If:$v (Cmp "oeq", $q, $high), (CopySign $one, $y), (Div $y, $high)),
  (Math_SqrtOp:$length (Add (Mul $u, $u), (Mul $v, $v))),
  (Cmp:$is_zero "oeq", $high, (Zero $x)),
  (Create (If $is_zero, $x, (Div $u, $length)), (If $is_zero, $y, (Div $v, $length)))]>;

// The greater part of the root comes from a sum that cannot cancel, and the lesser from that.
def : Unary<Complex_SqrtOp, [
  (Mul:$p (Abs $x), (Scale:$s $x, $y)),
  (Complex_AbsOp:$length (Create $p, (Mul $y, $s), (returnType $z))),
  (If:$high (IsInfinite:$is_steep $y), $length,
            (Div (Math_SqrtOp (Mul (Add $p, $length), (Half $x))), (Math_SqrtOp $s))),
  (If:$low (Either (Cmp "oeq", $high, (Zero:$zero $x)), $is_steep), $high, (Div (Abs $y), (Add $high, $high))),
  (Cmp:$is_right "oge", $x, $zero),
  (Create (If $is_right, $high, $low), (CopySign (If $is_right, $low, $high), $y))]>;

def : Pattern<(Complex_RsqrtOp Ieee:$z), [
  (Create:$one (One (Re:$x $z)), (Number<"-0.0"> $x), (returnType $z)),
  (Complex_DivOp $one, (Complex_SqrtOp $z))]>;
