// RUN: toy-opt %s --scf-forall-to-for | FileCheck %s --check-prefix=FOR
// RUN: toy-opt %s --scf-forall-to-parallel | FileCheck %s --check-prefix=PARALLEL
// RUN: toy-opt %s --scf-forall-to-parallel --scf-parallel-for-to-nested-fors | FileCheck %s --check-prefix=FOR
// RUN: toy-opt %s --scf-for-to-while | FileCheck %s --check-prefix=WHILE

func.func private @use(index, index)

// FOR-LABEL: @grid(
// FOR: scf.for %[[I:.*]] = %c1 to %c8 step %c2 {
// FOR-NEXT: scf.for %[[J:.*]] = %c0 to %arg0 step %c1_0 {
// FOR-NEXT: call @use(%[[I]], %[[J]])
// PARALLEL-LABEL: @grid(
// PARALLEL: scf.parallel (%[[I:.*]], %[[J:.*]]) = (%c1, %c0) to (%c8, %arg0) step (%c2, %c1_0) {
// PARALLEL-NEXT: call @use(%[[I]], %[[J]])
// PARALLEL-NEXT: scf.reduce
func.func @grid(%n: index) {
  scf.forall (%i, %j) = (1, 0) to (8, %n) step (2, 1) {
    func.call @use(%i, %j) : (index, index) -> ()
  }
  return
}

// WHILE-LABEL: @sum(
// WHILE-NEXT: %[[R:.*]]:2 = scf.while (%[[I:.*]] = %arg0, %[[SUM:.*]] = %arg2)
// WHILE-NEXT: arith.cmpi ult, %[[I]], %arg1
// WHILE: ^bb0
// WHILE-NEXT: %[[NEXT:.*]] = arith.addi %[[I]], %arg0
// WHILE-NEXT: %[[MORE:.*]] = arith.addf
// WHILE-NEXT: scf.yield %[[NEXT]], %[[MORE]]
// WHILE-NEXT: } attributes {note}
// WHILE-NEXT: return %[[R]]#1
func.func @sum(%step: index, %n: index, %x: f32) -> f32 {
  %r = scf.for unsigned %i = %step to %n step %step iter_args(%sum = %x) -> f32 {
    %more = arith.addf %sum, %x : f32
    scf.yield %more : f32
  } {note}
  return %r : f32
}

// The last step would wrap around.
// WHILE-LABEL: @narrow(
// WHILE: arith.minui
func.func @narrow(%start: i8, %end: i8, %step: i8) {
  scf.for %i = %start to %end step %step : i8 {}
  return
}
