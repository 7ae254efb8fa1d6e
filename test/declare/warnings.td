// RUN: echo '"meter.tick"() {step = 1} : () -> ()' | toy-opt --load-dialect=%s --list-skipped 2>&1 | FileCheck %s --implicit-check-not=warning
// RUN: toy-opt /dev/null --load-dialect=%S/Inputs/Ledger.td --load-dialect=%S/Inputs/Ledger.td --list-skipped 2>&1 | FileCheck %s --check-prefix=TWICE
// TWICE: warning: 'ledger.add' is already registered; this declaration is not used
include "mlir/IR/OpBase.td"

def Meter_Dialect : Dialect { let name = "meter"; }

// CHECK-DAG: warnings.td:[[@LINE+1]]:{{.*}} warning: a predicate of 'meter.tick' cannot run
def Prime : Attr<CPred<"is_prime($_self)">, "prime">;

// CHECK-DAG: warnings.td:[[@LINE+2]]:5: warning: the verifier of 'meter.tick' cannot run
// CHECK-DAG: warnings.td:[[@LINE+1]]:5: warning: the folder of 'meter.tick' cannot run
def Meter_TickOp : Op<Meter_Dialect, "tick"> {
  let arguments = (ins Prime:$step);
  let hasVerifier = 1;
  let hasFolder = 1;
  // CHECK-DAG: warning: the directive 'custom<Step>' of 'meter.tick' {{.*}} only the generic form
  let assemblyFormat = "custom<Step>($step) attr-dict";
  let extraClassDeclaration = [{ int cppOnly() const; }];
}
// CHECK: "meter.tick"() <{step = 1 : i64}>
