// Arithmetic on integers and indices.
#ifndef ARITH_INTEGEROPS_TD
#define ARITH_INTEGEROPS_TD

include "Base.td"

class Arith_IntBinaryOp<string mnemonic, list<Trait> traits>
    : Arith_IntegerBinaryOpOf<Arith_Dialect, mnemonic, traits>;

class Arith_OverflowingOp<string mnemonic, list<Trait> traits = []>
    : Arith_IntBinaryOp<mnemonic, traits # [Pure]> {
  let arguments = (ins SignlessIntegerOrIndexLike:$lhs, SignlessIntegerOrIndexLike:$rhs,
                       Arith_Overflow:$overflowFlags);
  let assemblyFormat = "$lhs `,` $rhs" # overflowFormat # "attr-dict `:` type($result)";
  let usage = "%a, %b overflow<nsw> : i32";
}

class Arith_ExactOp<string mnemonic, list<Trait> traits> : Arith_IntBinaryOp<mnemonic, traits> {
  let arguments = (ins SignlessIntegerOrIndexLike:$lhs, SignlessIntegerOrIndexLike:$rhs,
                       UnitAttr:$isExact);
  let assemblyFormat = "$lhs `,` $rhs (`exact` $isExact^)? attr-dict `:` type($result)";
}

class Arith_ExtendedOp<string mnemonic, list<string> sameType>
    : Arith_Op<mnemonic, [Pure, Commutative, AllTypesMatch<sameType>]> {
  let arguments = (ins SignlessIntegerOrIndexLike:$lhs, SignlessIntegerOrIndexLike:$rhs);
  let parameters = "%a: i64, %b: i64";
}

class Arith_ExtendedMulOp<string mnemonic>
    : Arith_ExtendedOp<mnemonic, ["lhs", "rhs", "low", "high"]> {
  let results = (outs SignlessIntegerOrIndexLike:$low, SignlessIntegerOrIndexLike:$high);
  let assemblyFormat = "$lhs `,` $rhs attr-dict `:` type($lhs)";
  let resultNames = "%low, %high";
  let usage = "%a, %b : i64";
}

// A division may trap, so it runs early only if its divisor is known to be harmless.
def Arith_SignedDivision : InterfaceModel<ConditionallySpeculatable, "division::Signed">;
def Arith_UnsignedDivision : InterfaceModel<ConditionallySpeculatable, "division::Unsigned">;

def Arith_AddIOp : Arith_OverflowingOp<"addi", [Commutative]> {
  let summary = "integer addition";
  let meaning = "The sum. It wraps around, unless an overflow flag makes that poison.";
  let laws = [Arith_Identity<"Int", "b.is_zero()">, Arith_Binary<"Int", "Some(a + b)">];
}

def Arith_SubIOp : Arith_OverflowingOp<"subi"> {
  let summary = "integer subtraction";
  let meaning = "`lhs` less `rhs`. It wraps around, unless an overflow flag makes that poison.";
  let laws = [Arith_Cancels,
              Arith_Identity<"Int", "b.is_zero()">,
              Arith_Binary<"Int", "Some(a - b)">];
}

def Arith_MulIOp : Arith_OverflowingOp<"muli", [Commutative]> {
  let summary = "integer multiplication";
  let meaning = "The product. It wraps around, unless an overflow flag makes that poison.";
  let laws = [Arith_Absorbing<"Int", "b.is_zero()">,
              Arith_Identity<"Int", "b.is_one()">,
              Arith_Binary<"Int", "Some(a * b)">];
}

def Arith_AddUIExtendedOp : Arith_ExtendedOp<"addui_extended", ["lhs", "rhs", "sum"]> {
  let summary = "unsigned addition with a carry";
  let meaning = "The sum, wrapped around, and whether the unsigned sum did not fit.";
  let results = (outs SignlessIntegerOrIndexLike:$sum, BoolLike:$overflow);
  let assemblyFormat = "$lhs `,` $rhs attr-dict `:` type($sum) `,` type($overflow)";
  let resultNames = "%sum, %carry";
  let usage = "%a, %b : i64, i1";
  let laws = [Arith_Law<"add_with_carry">];
}

def Arith_MulSIExtendedOp : Arith_ExtendedMulOp<"mulsi_extended"> {
  let summary = "signed multiplication at twice the width";
  let meaning = "The lower and the upper half of the whole signed product.";
  let laws = [Arith_Law<"multiply_wide", "Int::mul_high_signed">];
}

def Arith_MulUIExtendedOp : Arith_ExtendedMulOp<"mului_extended"> {
  let summary = "unsigned multiplication at twice the width";
  let meaning = "The lower and the upper half of the whole unsigned product.";
  let laws = [Arith_Law<"multiply_wide_by_one">,
              Arith_Law<"multiply_wide", "Int::mul_high_unsigned">];
}

def Arith_DivSIOp : Arith_ExactOp<"divsi", [Arith_SignedDivision]> {
  let summary = "signed division";
  let meaning = [{
    The quotient, rounded toward zero. Dividing by zero, or the smallest value by -1, is undefined.
    With `exact`, a remainder gives poison.
  }];
  let laws = [Arith_Identity<"Int", "b.is_one()">, Arith_Binary<"Int", "a.div_signed(b)">];
}

def Arith_DivUIOp : Arith_ExactOp<"divui", [Arith_UnsignedDivision]> {
  let summary = "unsigned division";
  let meaning = [{
    The quotient, rounded down. Dividing by zero is undefined. With `exact`, a remainder gives
    poison.
  }];
  let laws = [Arith_Identity<"Int", "b.is_one()">, Arith_Binary<"Int", "a.div_unsigned(b)">];
}

def Arith_CeilDivSIOp : Arith_IntBinaryOp<"ceildivsi", [Arith_SignedDivision]> {
  let summary = "signed division that rounds up";
  let meaning = [{
    The least integer that is not below the quotient. Dividing by zero, or the smallest value by -1,
    is undefined.
  }];
  let laws = [Arith_Identity<"Int", "b.is_one()">, Arith_Binary<"Int", "a.ceil_div_signed(b)">];
}

def Arith_CeilDivUIOp : Arith_IntBinaryOp<"ceildivui", [Arith_UnsignedDivision]> {
  let summary = "unsigned division that rounds up";
  let meaning = "The least integer that is not below the quotient. Dividing by zero is undefined.";
  let laws = [Arith_Identity<"Int", "b.is_one()">, Arith_Binary<"Int", "a.ceil_div_unsigned(b)">];
}

def Arith_FloorDivSIOp : Arith_IntBinaryOp<"floordivsi", [Arith_SignedDivision]> {
  let summary = "signed division that rounds down";
  let meaning = [{
    The greatest integer that is not above the quotient. Dividing by zero, or the smallest value by
    -1, is undefined.
  }];
  let laws = [Arith_Identity<"Int", "b.is_one()">, Arith_Binary<"Int", "a.floor_div_signed(b)">];
}

def Arith_RemSIOp : Arith_IntBinaryOp<"remsi", [Arith_SignedDivision]> {
  let summary = "signed remainder";
  let meaning = "What `divsi` leaves over, with the sign of `lhs`. Dividing by zero is undefined.";
  let laws = [Arith_ZeroIf<"b.is_one()">, Arith_Binary<"Int", "a.rem_signed(b)">];
}

def Arith_RemUIOp : Arith_IntBinaryOp<"remui", [Arith_UnsignedDivision]> {
  let summary = "unsigned remainder";
  let meaning = "What `divui` leaves over. Dividing by zero is undefined.";
  let laws = [Arith_ZeroIf<"b.is_one()">, Arith_Binary<"Int", "a.rem_unsigned(b)">];
}

def Arith_AndIOp : Arith_IntBinaryOp<"andi", [Pure, Commutative, Idempotent]> {
  let summary = "bitwise and";
  let meaning = "The bits that are set in both operands.";
  let laws = [Arith_Absorbing<"Int", "b.is_zero()">,
              Arith_Identity<"Int", "b.is_all_ones()">,
              Arith_Binary<"Int", "Some(a & b)">];
}

def Arith_OrIOp : Arith_IntBinaryOp<"ori", [Pure, Commutative, Idempotent]> {
  let summary = "bitwise or";
  let meaning = "The bits that are set in either operand.";
  let laws = [Arith_Identity<"Int", "b.is_zero()">,
              Arith_Absorbing<"Int", "b.is_all_ones()">,
              Arith_Binary<"Int", "Some(a | b)">];
}

def Arith_XOrIOp : Arith_IntBinaryOp<"xori", [Pure, Commutative]> {
  let summary = "bitwise exclusive or";
  let meaning = "The bits in which the operands differ.";
  let laws = [Arith_Identity<"Int", "b.is_zero()">,
              Arith_Cancels,
              Arith_Binary<"Int", "Some(a ^ b)">];
}

def Arith_ShLIOp : Arith_OverflowingOp<"shli"> {
  let summary = "left shift";
  let meaning = [{
    `lhs` moved up by `rhs` places, with zeros coming in. Shifting by the width or more gives
    poison. So does an overflow that a flag rules out.
  }];
  let laws = [Arith_Identity<"Int", "b.is_zero()">,
              Arith_Binary<"Int", "Some(a.shift_left(b.to_shift_amount()?))">];
}

def Arith_ShRSIOp : Arith_ExactOp<"shrsi", [Pure]> {
  let summary = "signed right shift";
  let meaning = [{
    `lhs` moved down by `rhs` places, with copies of its sign coming in. Shifting by the width or
    more gives poison. With `exact`, so does losing a set bit.
  }];
  let laws = [Arith_Identity<"Int", "b.is_zero()">,
              Arith_Binary<"Int", "Some(a.shift_right_signed(b.to_shift_amount()?))">];
}

def Arith_ShRUIOp : Arith_ExactOp<"shrui", [Pure]> {
  let summary = "unsigned right shift";
  let meaning = [{
    `lhs` moved down by `rhs` places, with zeros coming in. Shifting by the width or more gives
    poison. With `exact`, so does losing a set bit.
  }];
  let laws = [Arith_Identity<"Int", "b.is_zero()">,
              Arith_Binary<"Int", "Some(a.shift_right_unsigned(b.to_shift_amount()?))">];
}

def Arith_MaxSIOp : Arith_IntBinaryOp<"maxsi", [Pure, Commutative, Idempotent]> {
  let summary = "signed maximum";
  let meaning = "The greater operand, when both are read as signed.";
  let laws = [Arith_Identity<"Int", "b.is_signed_min()">,
              Arith_Absorbing<"Int", "b.is_signed_max()">,
              Arith_Binary<"Int", "Some(if a.cmp_signed(b).is_gt() { a } else { b }.clone())">];
}

def Arith_MaxUIOp : Arith_IntBinaryOp<"maxui", [Pure, Commutative, Idempotent]> {
  let summary = "unsigned maximum";
  let meaning = "The greater operand, when both are read as unsigned.";
  let laws = [Arith_Identity<"Int", "b.is_zero()">,
              Arith_Absorbing<"Int", "b.is_all_ones()">,
              Arith_Binary<"Int", "Some(if a.cmp_unsigned(b).is_gt() { a } else { b }.clone())">];
}

def Arith_MinSIOp : Arith_IntBinaryOp<"minsi", [Pure, Commutative, Idempotent]> {
  let summary = "signed minimum";
  let meaning = "The lesser operand, when both are read as signed.";
  let laws = [Arith_Identity<"Int", "b.is_signed_max()">,
              Arith_Absorbing<"Int", "b.is_signed_min()">,
              Arith_Binary<"Int", "Some(if a.cmp_signed(b).is_lt() { a } else { b }.clone())">];
}

def Arith_MinUIOp : Arith_IntBinaryOp<"minui", [Pure, Commutative, Idempotent]> {
  let summary = "unsigned minimum";
  let meaning = "The lesser operand, when both are read as unsigned.";
  let laws = [Arith_Identity<"Int", "b.is_all_ones()">,
              Arith_Absorbing<"Int", "b.is_zero()">,
              Arith_Binary<"Int", "Some(if a.cmp_unsigned(b).is_lt() { a } else { b }.clone())">];
}

#endif
