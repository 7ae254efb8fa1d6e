// This gives Toy a function hypot(a, b), which should be the square root of a * a + b * b for each
// element. Say what the body of its loops is, with Arith_MulFOp, Arith_AddFOp and Math_SqrtOp.
//
// At first it fails with: expected string not found in input

include "toy/Dialect.td"

def Toy_HypotOp : Toy_ElementwiseOp<"hypot"> { let spelling = Builtin<"hypot">; }

// TODO: this only adds.
def : Elementwise<(Toy_HypotOp $a, $b), (Arith_AddFOp $a, $b)>;

// The result for ([3, 5, -8], [4, 12, 15]):
// RUN: toyc %S/../Inputs/08-hypot.toy -load-dialect=%s | FileCheck %s --match-full-lines
// CHECK: 5.000000 13.000000 17.000000
