// A file that was written for C++ loads, and what only C++ can read is kept as its text.
// RUN: toy-opt %s --load-dialect=%S/Inputs/Net.td --verify-roundtrip 2> warnings | FileCheck %s
// RUN: FileCheck %s --check-prefix=COUNT --implicit-check-not=warning < warnings
// RUN: toy-opt %s --load-dialect=%S/Inputs/Net.td --list-skipped 2>&1 | FileCheck %s --check-prefix=EACH
// RUN: toy-tblgen %S/Inputs/Net.td --list-skipped | FileCheck %s --check-prefix=EACH
// RUN: toy-opt %s --load-dialect=%S/Inputs/NetSyntax.td | FileCheck %s --check-prefix=GIVEN
// RUN: toy-opt %s --load-dialect=%S/Inputs/Net.td --load-dialect=%S/Inputs/NetSyntax.td 2>&1 | FileCheck %s --check-prefix=LATE

// COUNT: Net.td:7:5: warning: {{[0-9]+}} parts of the dialect 'net' need code that cannot run here; --list-skipped names them
// EACH-DAG: the custom syntax of '!net.bus' cannot run in a loaded dialect; it is kept as its text
// EACH-DAG: a parameter of '#net.route' cannot run in a loaded dialect; it is kept as its text
// EACH-DAG: the default for 'port' of 'net.send' cannot run in a loaded dialect; the attribute may be absent
// EACH-DAG: the parser of a property of 'net.node' cannot run in a loaded dialect; the op has only the generic form
// LATE: NetSyntax.td:3:{{.*}} warning: 'net.wait' is already registered, so this format is not used

#far = array<i8: 1,2>

// CHECK: @f(%arg0: !net.bus<8>
func.func @f(%bus: !net.bus< 8 >, %time: i32) {
  // CHECK-NEXT: net.send %arg0 via <1 to array<i8: 1, 2>> minus {lanes = #net<lane-list<[4, 5]>>} : <8>
  // GIVEN: net.send %arg0 via <1 to array<i8: 1, 2>> minus
  net.send %bus via #net.route<1   to #far> minus {lanes = #net<lane-list<[4, 5]>>} : !net.bus<8>
  // CHECK-NEXT: "net.open"(%arg1) : (i32) -> !net.key<"a,b", 2>
  %0 = "net.open"(%time) : (i32) -> !net.key<"a,b",2>
  // CHECK-NEXT: "net.ping-all"()
  "net.ping-all"() : () -> ()
  // CHECK-NEXT: "net.node"() <{mask = [1, 0]}>
  "net.node"() <{mask = [1, 0]}> : () -> ()
  // CHECK-NEXT: "net.wait"(%arg1)
  // GIVEN: net.wait for %arg1
  "net.wait"(%time) : (i32) -> ()
  return
}
