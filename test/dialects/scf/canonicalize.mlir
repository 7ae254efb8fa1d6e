// RUN: toy-opt --canonicalize %s | FileCheck %s

func.func private @step(index) -> index
func.func private @more() -> i1

// CHECK-LABEL: @row_of_ifs
// CHECK-NEXT: %0 = scf.if %arg0 -> (index) {
// CHECK-NEXT: %1 = func.call @step(%arg1)
// CHECK-NEXT: %2 = func.call @step(%1)
// CHECK-NEXT: %3 = func.call @step(%2)
// CHECK-NEXT: scf.yield %3
// CHECK-NEXT: } else {
// CHECK-NEXT: scf.yield %arg1
func.func @row_of_ifs(%go: i1, %n: index) -> index {
  %a = scf.if %go -> index {
    %x = func.call @step(%n) : (index) -> index
    scf.yield %x : index
  } else { scf.yield %n : index }
  %b = scf.if %go -> index {
    %x = func.call @step(%a) : (index) -> index
    scf.yield %x : index
  } else { scf.yield %a : index }
  %c = scf.if %go -> index {
    %x = func.call @step(%b) : (index) -> index
    scf.yield %x : index
  } else { scf.yield %b : index }
  return %c : index
}

// The first two carry one value round between them, and the last two stay equal.
// CHECK-LABEL: @carried_values
// CHECK-NEXT: %0 = scf.for {{.*}} iter_args(%{{[a-z0-9]+}} = %arg0) -> (index) {
// CHECK: return %arg1, %0, %0
func.func @carried_values(%n: index, %m: index) -> (index, index, index) {
  %r:4 = scf.for %i = %n to %m step %n iter_args(%a = %m, %b = %m, %c = %n, %d = %n)
      -> (index, index, index, index) {
    %x = func.call @step(%d) : (index) -> index
    scf.yield %b, %a, %x, %x : index, index, index, index
  }
  return %r#1, %r#2, %r#3 : index, index, index
}

// From 100 to -100 is no trip as signed numbers, and one of 60 as unsigned ones.
// CHECK-LABEL: @trips
// CHECK-NOT: scf.for
// CHECK: return %arg0, %c100_i8
func.func @trips(%start: i8) -> (i8, i8) {
  %from = arith.constant 100 : i8
  %to = arith.constant -100 : i8
  %by = arith.constant 60 : i8
  %signed = scf.for %i = %from to %to step %by iter_args(%x = %start) -> i8 : i8 {
    scf.yield %i : i8
  }
  %unsigned = scf.for unsigned %i = %from to %to step %by iter_args(%x = %start) -> i8 : i8 {
    scf.yield %i : i8
  }
  return %signed, %unsigned : i8, i8
}

// Both arguments of the second region get what the conditional computes, and both results `%n`.
// CHECK-LABEL: @conditional_passed_twice
// CHECK: } do {
// CHECK: %[[FIRST:.*]] = func.call @step(%{{.*}})
// CHECK-NEXT: func.call @step(%[[FIRST]])
// CHECK: return %arg0
func.func @conditional_passed_twice(%n: index) -> index {
  %r:2 = scf.while (%x = %n) : (index) -> (index, index) {
    %go = func.call @more() : () -> i1
    %y = scf.if %go -> index {
      %next = func.call @step(%x) : (index) -> index
      scf.yield %next : index
    } else { scf.yield %n : index }
    scf.condition(%go) %y, %y : index, index
  } do {
  ^bb0(%a: index, %b: index):
    %z = func.call @step(%b) : (index) -> index
    scf.yield %z : index
  }
  return %r#1 : index
}

// CHECK-LABEL: @grid_with_one_row
// CHECK: scf.forall (%arg1) in (%arg0) {
// CHECK-NEXT: func.call @step(%c5)
func.func @grid_with_one_row(%n: index) {
  %six = arith.constant 6 : index
  scf.forall (%i, %j) = (5, 0) to (%six, %n) step (1, 1) {
    %x = func.call @step(%i) : (index) -> index
  }
  return
}

// The inner condition is poison wherever the outer one is false.
// CHECK-LABEL: @guarded_shift
// CHECK-NOT: arith.andi
// CHECK-COUNT-2: scf.if
func.func @guarded_shift(%x: i64, %amount: i64, %is_small: i1, %out: memref<i64>) {
  %shifted = arith.shli %x, %amount : i64
  %grows = arith.cmpi ugt, %shifted, %x : i64
  scf.if %is_small {
    scf.if %grows {
      memref.store %shifted, %out[] : memref<i64>
    }
  }
  return
}
