// A loaded file includes the project's dialects with no -I, and rewrites into and among their ops.
// RUN: echo 'func.func @f(%%a: i32) -> i32 { %%0 = quick.double %%a : i32  return %%0 : i32 }' \
// RUN:   | toy-opt --load-dialect=%s --canonicalize 2>&1 | FileCheck %s --implicit-check-not=warning
// CHECK: %0 = arith.addi %arg0, %arg0 : i32
// RUN: echo 'func.func @f(%%a: f32) -> f32 { %%0 = math.powf %%a, %%a : f32  return %%0 : f32 }' \
// RUN:   | toy-opt --load-dialect=%s --canonicalize | FileCheck %s --check-prefix=FOREIGN
// FOREIGN: return %arg0
include "arith/Dialect.td"
include "math/Dialect.td"

def Quick_Dialect : Dialect { let name = "quick"; }

def Quick_DoubleOp : Op<Quick_Dialect, "double", [Pure, SameOperandsAndResultType]> {
  let arguments = (ins AnySignlessInteger:$value);
  let results = (outs AnySignlessInteger:$result);
  let assemblyFormat = "$value attr-dict `:` type($result)";
}

def : Pat<(Quick_DoubleOp $a), (Arith_AddIOp $a, $a, ConstantAttr<Arith_IntegerOverflowAttr, "none">)>;
def : Pat<(Math_PowFOp $a, $a, $_), (replaceWithValue $a)>;
