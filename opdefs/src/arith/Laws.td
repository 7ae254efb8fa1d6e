// The laws from which an element-wise op's folder is put together. They look at constant operands
// only; identities between several ops are patterns.
#ifndef ARITH_LAWS_TD
#define ARITH_LAWS_TD

// A call of a function in the module `fold`, which gives an `Option<Folded>`.
class Arith_Law<string function, string argument = ""> {
  string rust = "fold::" # function # "(ir, *op, constants, " # argument # ")";
}

// In these, `element` is `Int` or `Float`, and `test` is Rust that says something of `b`, which is
// every element of the right operand.

// The result is the left operand, as in `a + 0`.
class Arith_Identity<string element, string test>
    : Arith_Law<"identity", "|b: &" # element # "| " # test>;
// The result is the right operand, as in `a * 0`.
class Arith_Absorbing<string element, string test>
    : Arith_Law<"absorbing", "|b: &" # element # "| " # test>;
// The result is zero, as in `a % 1`.
class Arith_ZeroIf<string test> : Arith_Law<"zero_if", "|b: &Int| " # test>;

// Equal operands give zero, as in `a - a`.
def Arith_Cancels : Arith_Law<"zero_if_same">;

// In these, `value` is Rust for an element of the result, given the elements `a` and `b` of
// constant operands. It is an `Option`, and `None` leaves the op alone.

class Arith_Unary<string element, string value>
    : Arith_Law<"unary", "|a: &" # element # "| " # value>;
class Arith_Binary<string element, string value>
    : Arith_Law<"binary", "|a: &" # element # ", b| " # value>;
// `to` is the result's element type: its width if `target` is `Int`, and else its `FloatKind`.
class Arith_Converts<string element, string target, string value>
    : Arith_Law<"to_" # !tolower(target), "|a: &" # element # ", to| " # value>;

#endif
