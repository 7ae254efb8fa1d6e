// Finish the op `toy.repeat`. It has an operand `input`, which is a tensor of f64, an attribute `count`,
// which is a 64-bit integer, and a result like its operand. It is written so:
//
//   %0 = toy.repeat %a times 3 : tensor<2xf64> to tensor<6xf64>

include "toy/Dialect.td"

def Toy_RepeatOp : Toy_Op<"repeat"> {
  let arguments = (ins F64Tensor:$input, I64Attr:$count);
  let results = (outs F64Tensor:$result);
  let assemblyFormat = "$input `times` $count attr-dict `:` type($input) `to` type($result)";
}

// The input has the op in the generic form, once right and twice wrong.
// RUN: toy-opt %S/../Inputs/05-declare.mlir --load-dialect=%s --split-input-file --verify-diagnostics | FileCheck %s
// CHECK: toy.repeat %arg0 times 3 : tensor<2xf64> to tensor<6xf64>
