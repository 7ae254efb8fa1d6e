// A declaration that can have no effect gets a warning at its line.
// RUN: toy-opt /dev/null --load-dialect=%s --list-skipped 2>&1 | FileCheck %s --implicit-check-not=warning
include "mlir/IR/PatternBase.td"
include "mlir/Interfaces/DestinationStyleOpInterface.td"
include "mlir/Pass/PassBase.td"

// CHECK-DAG: :[[@LINE+1]]:{{.*}} warning: the canonicalizer of the dialect 'pay' cannot run
def Pay_Dialect : Dialect { let name = "pay"; let hasCanonicalizer = 1; }

// CHECK-DAG: :[[@LINE+1]]:{{.*}} warning: any C++ verifier of the trait 'Audited' cannot run
def Audited : NativeOpTrait<"Audited">;
def Cheap : NativeOpTrait<"Cheap">, Marker;
// CHECK-DAG: :[[@LINE+1]]:{{.*}} warning: the 'DestinationStyleOpInterface' verifier of 'pay.fee' cannot run
def FeeOp : Op<Pay_Dialect, "fee", [Audited, Cheap, DestinationStyleOpInterface]> {
  let arguments = (ins I32:$base, I32Attr:$rate);
  let results = (outs I32:$result);
}
// CHECK-DAG: :[[@LINE+1]]:{{.*}} warning: bad default for 'limit' of 'pay.cap': '0 : i32' is not 32-bit
def CapOp : Op<Pay_Dialect, "cap", [Audited]> {
  let arguments = (ins DefaultValuedAttr<ConfinedAttr<I32Attr, [IntPositive]>, "0">:$limit);
  let results = (outs F32:$result);
}
// CHECK-DAG: :[[@LINE+1]]:{{.*}} warning: bad default for 'note' of 'pay.memo': 'Notes::none' cannot be read
def MemoOp : Op<Pay_Dialect, "memo"> {
  let arguments = (ins DefaultValuedAttr<AnyAttr, "Notes::none">:$note);
}

class Drop<dag source, list<dag> conditions = []> : Pat<source, (replaceWithValue $x), conditions>;
def : Drop<(FeeOp AnyInteger:$x, 0), [(I32:$x), (HasOneUse $x)]>;
// CHECK-DAG: :[[@LINE+1]]:{{.*}} warning: the pattern can never match: 'base' of 'pay.fee' is 32-bit signless integer, and 'f32' is not
def : Drop<(FeeOp F32:$x, $rate)>;
// CHECK-DAG: :[[@LINE+1]]:{{.*}} warning: the pattern can never match: {{.*}} '0 : i64' is not
def : Drop<(FeeOp $x, ConstantAttr<I64Attr, "0">)>;
// CHECK-DAG: :[[@LINE+1]]:{{.*}} warning: the pattern can never match: {{.*}} 'plenty' cannot be read
def : Drop<(FeeOp $x, ConstantAttr<AnyAttr, "plenty">)>;
// CHECK-DAG: :[[@LINE+1]]:{{.*}} warning: the pattern can never match: 'rate' of 'pay.fee' is never absent
def : Drop<(FeeOp $x, IsNullAttr)>;
// CHECK-DAG: :[[@LINE+1]]:{{.*}} warning: the pattern can never match: {{.*}} 'pay.cap' has no such result
def : Drop<(FeeOp (CapOp:$x $limit), $rate)>;
// CHECK-DAG: :[[@LINE+1]]:{{.*}} warning: the pattern can never match: a constraint on it
def : Drop<(FeeOp $x, $rate), [(StrAttr $rate)]>;
// CHECK-DAG: :[[@LINE+1]]:{{.*}} warning: no pass applies the set 'canonicalise'
def : Drop<(FeeOp $x, 1)> { let set = "canonicalise"; }
// CHECK-DAG: :[[@LINE+1]]:{{.*}} warning: the pass 'settle' is left out
def Settle : Pass<"settle">;
