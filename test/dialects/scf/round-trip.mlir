// RUN: toy-opt --verify-roundtrip %s | FileCheck %s

// CHECK-LABEL: @loops
func.func @loops(%n: i8, %go: i1) {
  // CHECK: scf.for unsigned %arg2 = %arg0 to %arg0 step %arg0 iter_args(%arg3 = %arg1) -> (i1) : i8 {
  %0 = scf.for unsigned %i = %n to %n step %n iter_args(%x = %go) -> i1 : i8 {
    scf.yield %x : i1
  }
  // CHECK: scf.while (%arg2 = %arg0) : (i8) -> () {
  // CHECK: } attributes {note}
  scf.while (%x = %n) : (i8) -> () {
    scf.condition(%go)
  } do {
    scf.yield %n : i8
  } attributes {note}
  return
}

// CHECK-LABEL: @grids
func.func @grids(%n: index) {
  // CHECK: scf.parallel (%arg1) = (%arg0) to (%arg0) step (%arg0) {
  // CHECK-NEXT: scf.reduce
  scf.parallel (%i) = (%n) to (%n) step (%n) {}
  // CHECK: scf.forall (%arg1, %arg2) in (%arg0, 4) {
  scf.forall (%i, %j) = (0, 0) to (%n, 4) step (1, 1) {}
  // CHECK: scf.forall (%arg1) = (1) to (9) step (%arg0) {
  scf.forall (%i) = (1) to (9) step (%n) {}
  return
}

// CHECK-LABEL: @choices
func.func @choices(%n: index, %go: i1) {
  // CHECK: scf.if %arg1 {
  // CHECK-NEXT: } else {
  // CHECK-NEXT: } {note}
  scf.if %go { scf.yield } else {} {note}
  // CHECK: case -3 {
  scf.index_switch %n case -3 { scf.yield } default {}
  // CHECK: scf.execute_region -> index no_inline {
  %0 = scf.execute_region -> (index) no_inline { scf.yield %n : index }
  return
}
