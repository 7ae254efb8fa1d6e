// Ops whose declarations promise less than their Elementwise patterns need.
include "toy/Dialect.td"

class Unchecked<string mnemonic> : Toy_Op<mnemonic, [Pure]> {
  let arguments = (ins AnyTensor:$lhs, AnyTensor:$rhs);
  let results = (outs Variadic<AnyTensor>:$outputs);
}
def Toy_SumOp : Unchecked<"any_sum">;
def : Elementwise<(Toy_SumOp $a, $b), (Arith_AddFOp $a, $b)>;
def Toy_LessOp : Unchecked<"less">;
def : Elementwise<(Toy_LessOp $a, $b), (Arith_CmpFOp "olt", $a, $b)>;
def Toy_NestedOp : Unchecked<"nested">;
def : Elementwise<(Toy_NestedOp (Arith_NegFOp $a), $b), (Arith_SubFOp $b, $a)>;
