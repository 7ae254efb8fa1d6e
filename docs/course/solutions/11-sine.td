// Lower `dual.sin`. If a has the slope da, then sin(a) has the slope cos(a) * da. The `math` dialect has
// Math_SinOp and Math_CosOp.

include "math/Dialect.td"
include "../Inputs/Dual.td"

def Dual_SinOp : Dual_Op<"sin", (ins Dual_Type:$input), Dual_Type>;

def : Lower<(Dual_SinOp (parts $a, $da)),
            (parts (Math_SinOp $a), (Arith_MulFOp (Math_CosOp $a), $da))>;

// The slope of x * sin(x * x) at 2, which is sin(4) + 8 * cos(4):
// RUN: toy-runner %S/../Inputs/11-sine.mlir --load-dialect=%s --entry-point-result=f64 | FileCheck %s
// CHECK: -5.98595{{[0-9]}}e+00
