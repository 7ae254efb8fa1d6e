// The result of `toy.abs` has the shape of its operand, but neither `shape-infer` nor the verifier knows
// that. Tell both. The declaration of `toy.cast`, in this chapter, shows how.
//
// At first it fails with: no shape inference interface

include "toy/Dialect.td"

// TODO: add a trait and an interface.
def Toy_AbsOp : Toy_Op<"abs", [Pure]> {
  let arguments = (ins F64Tensor:$input);
  let results = (outs F64Tensor:$result);
  let assemblyFormat = "$input attr-dict `:` type($input) `to` type($result)";
}

// RUN: toy-opt %S/../Inputs/07-shapes.mlir --load-dialect=%s --shape-infer --split-input-file --verify-diagnostics | FileCheck %s
// CHECK: toy.abs %0 : tensor<1x2xf64> to tensor<1x2xf64>
// CHECK-NEXT: toy.transpose(%1 : tensor<1x2xf64>) to tensor<2x1xf64>
