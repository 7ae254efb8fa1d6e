// Finish the op `toy.repeat`. It has an operand `input`, which is a tensor of f64, an attribute `count`,
// which is a 64-bit integer, and a result like its operand. It is written so:
//
//   %0 = toy.repeat %a times 3 : tensor<2xf64> to tensor<6xf64>
//
// At first it fails with: 'toy.repeat' op requires zero operands

include "toy/Dialect.td"

def Toy_RepeatOp : Toy_Op<"repeat"> {
  // TODO: add `arguments` and `assemblyFormat`.
  let results = (outs F64Tensor:$result);
}

// The input has the op in the generic form, once right and twice wrong.
// RUN: toy-opt %S/../Inputs/05-declare.mlir --load-dialect=%s --split-input-file --verify-diagnostics | FileCheck %s
// CHECK: toy.repeat %arg0 times 3 : tensor<2xf64> to tensor<6xf64>
