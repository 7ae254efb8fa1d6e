// Add the op `dual.value`, which gives the value of a dual number as `dual.slope` gives its slope. It
// needs a declaration, a lowering, and a pattern that takes the value of a `dual.make` straight from
// its operand.
//
// At first it fails with: custom op 'dual.value' is unknown

include "../Inputs/Dual.td"

// TODO: three records.

// The value of x * x at 3:
// RUN: toy-runner %S/../Inputs/11-value.mlir --load-dialect=%s --entry-point-result=f64 | FileCheck %s
// CHECK: 9.000000e+00

// RUN: toy-opt %S/../Inputs/11-value.mlir --load-dialect=%s --canonicalize | FileCheck %s --check-prefix=IR
// IR-LABEL: @round_trip
// IR-NEXT: return %arg0
