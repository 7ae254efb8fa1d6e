// Add the op `dual.value`, which gives the value of a dual number as `dual.slope` gives its slope. It
// needs a declaration, a lowering, and a pattern that takes the value of a `dual.make` straight from
// its operand.

include "../Inputs/Dual.td"

def Dual_ValueOp : Dual_Op<"value", (ins Dual_Type:$input), F64>;
def : Lower<(Dual_ValueOp (parts $value, $_)), (replaceWithValue $value)>;
def : Pat<(Dual_ValueOp (Dual_MakeOp $value, $_)), (replaceWithValue $value)>;

// The value of x * x at 3:
// RUN: toy-runner %S/../Inputs/11-value.mlir --load-dialect=%s --entry-point-result=f64 | FileCheck %s
// CHECK: 9.000000e+00

// RUN: toy-opt %S/../Inputs/11-value.mlir --load-dialect=%s --canonicalize | FileCheck %s --check-prefix=IR
// IR-LABEL: @round_trip
// IR-NEXT: return %arg0
