include "toy/Dialect.td"

// These take a name and a spelling of the built-in ops.
def Toy_SumOp : Toy_ElementwiseOp<"sum"> { let spelling = Builtin<"sum">; }
def : Elementwise<(Toy_SumOp $a, $b), (Arith_AddFOp $a, $b)>;
def MyExpOp : Toy_UnaryOp<"exp2"> { let spelling = Builtin<"exp">; }
def : Elementwise<(MyExpOp $a), (Math_Exp2Op $a)>;

def SquareOp : Toy_UnaryOp<"square"> { let spelling = Prefix<"^">; }
def : Lower<(SquareOp $a), (Toy_MulOp $a, $a)>;

def RowMaxOp : Toy_IndexedOp<"row_max", Loops<"Aj -> A", "-inf">, [FoldsByLowering]> {
  let spelling = Builtin<"row_max">;
}
def : Elementwise<(RowMaxOp:$most $a), (Arith_MaximumFOp $most, $a)>;

def OuterOp : Toy_IndexedOp<"outer", Loops<"i, j -> ji">> {
  let arguments = (ins F64Tensor:$lhs, F64Tensor:$rhs);
  let spelling = Builtin<"outer">;
}
def : Elementwise<(OuterOp $a, $b), (Arith_SubFOp $a, $b)>;
