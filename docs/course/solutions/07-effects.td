// `toy.abs` only computes its result. `toy.noise` adds random numbers to its operand, and other ones each
// time. Let `cse` merge what it safely can, and nothing else.

include "toy/Dialect.td"

class OneTensorOp<string mnemonic, list<Trait> more> : Toy_Op<mnemonic, more> {
  let arguments = (ins F64Tensor:$input);
  let results = (outs F64Tensor:$result);
  let assemblyFormat = "$input attr-dict `:` type($input) `to` type($result)";
}

def Toy_AbsOp : OneTensorOp<"abs", [Pure]>;
def Toy_NoiseOp : OneTensorOp<"noise", []>;

// RUN: toy-opt %S/../Inputs/07-effects.mlir --load-dialect=%s --cse | FileCheck %s
// CHECK-LABEL: @sizes
// CHECK-NEXT: %[[ABS:.+]] = toy.abs %arg0
// CHECK-NEXT: toy.add
// CHECK-SAME: %[[ABS]], %[[ABS]]
// CHECK-LABEL: @noises
// CHECK-COUNT-2: toy.noise %arg0
