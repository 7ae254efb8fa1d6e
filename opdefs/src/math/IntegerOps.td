// Functions of integers.
#ifndef MATH_INTEGEROPS_TD
#define MATH_INTEGEROPS_TD

include "Base.td"

// `value` is the Rust for the result, given the `Int` `a`.
class Math_IntegerUnaryOp<string mnemonic, string value>
    : Math_Op<mnemonic, [SameOperandsAndResultType]> {
  let arguments = (ins SignlessIntegerOrIndexLike:$operand);
  let results = (outs SignlessIntegerOrIndexLike:$result);
  let assemblyFormat = "$operand attr-dict `:` type($result)";
  let laws = [Arith_Unary<"Int", "Some(" # value # ")">];
  let parameters = "%a: i32";
  let usage = "%a : i32";
}

class Math_BitCountOp<string mnemonic, string method>
    : Math_IntegerUnaryOp<mnemonic, "Int::from_u64(a.width(), a." # method # "().into())">;

def Math_AbsIOp : Math_IntegerUnaryOp<"absi", "a.abs()"> {
  let summary = "integer magnitude";
  let meaning = "The signed operand without its sign. The smallest value stays as it is.";
}

def Math_CountLeadingZerosOp : Math_BitCountOp<"ctlz", "leading_zeros"> {
  let summary = "count of leading zeros";
  let meaning = "The number of clear bits above the highest set one; for zero, the width.";
}

def Math_CountTrailingZerosOp : Math_BitCountOp<"cttz", "trailing_zeros"> {
  let summary = "count of trailing zeros";
  let meaning = "The number of clear bits below the lowest set one; for zero, the width.";
}

def Math_CtPopOp : Math_BitCountOp<"ctpop", "count_ones"> {
  let summary = "count of set bits";
  let meaning = "The number of bits that are one.";
}

def Math_IPowIOp : Arith_IntegerBinaryOpOf<Math_Dialect, "ipowi", [Pure]> {
  let summary = "integer power";
  let meaning = [{
    `lhs` to the power of `rhs`, both signed. It wraps around, and a negative power is rounded
    toward zero.
  }];
  let laws = [Arith_Binary<"Int", "fold::power(a, b)">];
}

#endif
