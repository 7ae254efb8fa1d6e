// RUN: toy-opt %s --load-dialect=%S/Inputs/Ledger.td --split-input-file --verify-diagnostics \
// RUN:   --verify-roundtrip --cse --canonicalize 2> %t | FileCheck %s
// RUN: count 0 < %t

// CHECK-LABEL: ledger.rule @patterns(%arg0: !ledger.money<2>)
// CHECK-NEXT: %0 = ledger.scale %arg0 by 2 even : !ledger.money<2>
// CHECK-NEXT: ledger.post %0
ledger.rule @patterns(%a: !ledger.money<2>) {
  %same = ledger.scale %a by 1 down : !ledger.money<2>
  %twice = ledger.add %same, %a : !ledger.money<2>
  ledger.post %twice : !ledger.money<2>
}

// -----

// CHECK-LABEL: @effects
// CHECK-NEXT: %0 = ledger.balance [%arg0, 7]
// CHECK-NEXT: ledger.post %0
// CHECK-NEXT: %1 = ledger.balance [%arg0, 7]
// CHECK-NEXT: ledger.post %1
ledger.rule @effects(%i: index) {
  %first = ledger.balance [%i, 7] : !ledger.money<0>
  %again = ledger.balance [%i, 7] : !ledger.money<0>
  ledger.post %again : !ledger.money<0>
  %later = ledger.balance [%i, 7] : !ledger.money<0>
  ledger.post %later : !ledger.money<0>
}

// -----

ledger.rule @factor(%a: !ledger.money<2>) {
  // expected-error@+1 {{attribute 'factor' failed to satisfy constraint}}
  %0 = ledger.scale %a by 0 : !ledger.money<2>
}

// -----

ledger.rule @operand(%a: i32) {
  // expected-error@+1 {{operand #0 must be amount of money, but got 'i32'}}
  "ledger.post"(%a) : (i32) -> ()
}

// -----

// expected-error@+1 {{entry block must have 1 arguments to match function signature}}
"ledger.rule"() <{sym_name = "signature", function_type = (i32) -> ()}> ({
^entry:
}) : () -> ()
