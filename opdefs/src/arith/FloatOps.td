// Arithmetic on floats.
#ifndef ARITH_FLOATOPS_TD
#define ARITH_FLOATOPS_TD

include "Base.td"

class Arith_FloatBinaryOp<string mnemonic, list<Trait> traits = []>
    : Arith_FloatBinaryOpOf<Arith_Dialect, mnemonic, traits>;

// A constant left operand is left to the next law, because it may be a NaN that the op would change.
class Arith_FloatIdentity<string test> : Arith_Identity<"Float", "constants[0].is_none() && " # test>;

def Arith_NegFOp : Arith_FloatUnaryOpOf<Arith_Dialect, "negf"> {
  let summary = "floating-point negation";
  let meaning = "The operand with its sign flipped, even if it is a zero or a NaN.";
  let laws = [Arith_Unary<"Float", "Some(-*a)">];
}

def Arith_AddFOp : Arith_FloatBinaryOp<"addf", [Commutative]> {
  let summary = "floating-point addition";
  let meaning = "The sum, rounded to the nearest value of the type.";
  let laws = [Arith_FloatIdentity<"b.is_zero() && b.is_negative()">,
              Arith_Binary<"Float", "fold::number(*a + *b)">];
}

def Arith_SubFOp : Arith_FloatBinaryOp<"subf"> {
  let summary = "floating-point subtraction";
  let meaning = "`lhs` less `rhs`, rounded to the nearest value of the type.";
  let laws = [Arith_FloatIdentity<"b.is_zero() && !b.is_negative()">,
              Arith_Binary<"Float", "fold::number(*a - *b)">];
}

def Arith_MulFOp : Arith_FloatBinaryOp<"mulf", [Commutative]> {
  let summary = "floating-point multiplication";
  let meaning = "The product, rounded to the nearest value of the type.";
  let laws = [Arith_FloatIdentity<"b.is_one()">,
              Arith_Law<"multiply_by_zero", "op.fastmath(ir)">,
              Arith_Binary<"Float", "fold::number(*a * *b)">];
}

def Arith_DivFOp : Arith_FloatBinaryOp<"divf"> {
  let summary = "floating-point division";
  let meaning = "`lhs` over `rhs`, rounded to the nearest value of the type.";
  let laws = [Arith_FloatIdentity<"b.is_one()">, Arith_Binary<"Float", "fold::number(*a / *b)">];
}

def Arith_RemFOp : Arith_FloatBinaryOp<"remf"> {
  let summary = "floating-point remainder";
  let meaning = [{
    What is left of `lhs` after whole multiples of `rhs`, with its sign, as C's `fmod`.
  }];
  let laws = [Arith_Binary<"Float", "fold::number(*a % *b)">];
}

def Arith_MaximumFOp : Arith_FloatBinaryOp<"maximumf", [Commutative, Idempotent]> {
  let summary = "floating-point maximum that keeps a NaN";
  let meaning = "The greater operand, or a NaN if either is one. -0.0 is less than 0.0.";
  let laws = [Arith_FloatIdentity<"b.is_infinite() && b.is_negative()">,
              Arith_Binary<"Float", "fold::number(a.maximum(*b))">];
}

def Arith_MinimumFOp : Arith_FloatBinaryOp<"minimumf", [Commutative, Idempotent]> {
  let summary = "floating-point minimum that keeps a NaN";
  let meaning = "The lesser operand, or a NaN if either is one. -0.0 is less than 0.0.";
  let laws = [Arith_FloatIdentity<"b.is_infinite() && !b.is_negative()">,
              Arith_Binary<"Float", "fold::number(a.minimum(*b))">];
}

def Arith_MaxNumFOp : Arith_FloatBinaryOp<"maxnumf", [Commutative, Idempotent]> {
  let summary = "floating-point maximum that skips a NaN";
  let meaning = "The greater operand; of a NaN and a number, the number; of two zeros, either.";
  let laws = [Arith_FloatIdentity<"b.is_nan() && !b.is_signaling()">,
              Arith_Binary<"Float", "fold::extremum(*a, *b, Float::max_number)">];
}

def Arith_MinNumFOp : Arith_FloatBinaryOp<"minnumf", [Commutative, Idempotent]> {
  let summary = "floating-point minimum that skips a NaN";
  let meaning = "The lesser operand; of a NaN and a number, the number; of two zeros, either.";
  let laws = [Arith_FloatIdentity<"b.is_nan() && !b.is_signaling()">,
              Arith_Binary<"Float", "fold::extremum(*a, *b, Float::min_number)">];
}

#endif
