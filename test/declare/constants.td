// A constant op stands for an attribute only if that one attribute is all that describes it.
// RUN: sed -n 's|^// IR: ||p' %s | toy-opt --load-dialect=%s --canonicalize | FileCheck %s
include "mlir/Interfaces/SideEffectInterfaces.td"

def Num_Dialect : Dialect { let name = "num"; }
class Num_Constant<string mnemonic, dag parts> : Op<Num_Dialect, mnemonic, [ConstantLike, Pure]> {
  let arguments = parts;
  let results = (outs I32:$result);
}
def Num_RatioOp : Num_Constant<"ratio", (ins I32Attr:$above, I32Attr:$below)>;
def Num_SignedOp : Num_Constant<"signed", (ins UnitAttr:$minus, I32Attr:$size)>;

// IR: func.func @f() -> (i32, i32, i32, i32) {
// IR:   %half = "num.ratio"() <{above = 1 : i32, below = 2 : i32}> : () -> i32
// IR:   %again = "num.ratio"() <{above = 1 : i32, below = 2 : i32}> : () -> i32
// IR:   %third = "num.ratio"() <{above = 1 : i32, below = 3 : i32}> : () -> i32
// IR:   %plus = "num.signed"() <{size = 4 : i32}> : () -> i32
// IR:   %minus = "num.signed"() <{minus, size = 4 : i32}> : () -> i32
// IR:   %0 = arith.subi %half, %again : i32
// IR:   %1 = arith.subi %half, %third : i32
// IR:   %2 = arith.addi %plus, %plus : i32
// IR:   %3 = arith.addi %plus, %minus : i32
// IR:   return %0, %1, %2, %3 : i32, i32, i32, i32
// IR: }
// CHECK-DAG: %[[HALF:.*]] = "num.ratio"() <{above = 1 : i32, below = 2 : i32}>
// CHECK-DAG: %[[THIRD:.*]] = "num.ratio"() <{above = 1 : i32, below = 3 : i32}>
// CHECK-DAG: %[[SIXTH:.*]] = arith.subi %[[HALF]], %[[THIRD]]
// CHECK-DAG: %[[SUM:.*]] = arith.addi
// CHECK: return %c0_i32, %[[SIXTH]], %c8_i32, %[[SUM]]
