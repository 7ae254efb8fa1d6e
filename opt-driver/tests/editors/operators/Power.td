// An operator that starts like another, and a builtin.

include "toy/Dialect.td"

def PowerOp : Toy_Op<"power"> {
  let arguments = (ins F64Tensor:$lhs, F64Tensor:$rhs);
  let results = (outs F64Tensor:$result);
  let spelling = Infix<"**", 60>;
}

def RootOp : Toy_Op<"root"> {
  let arguments = (ins F64Tensor:$input);
  let results = (outs F64Tensor:$result);
  let spelling = Builtin<"root">;
}
