// RUN: toy-opt %s --allow-unregistered-dialect --int-range-optimizations | FileCheck %s

// CHECK-LABEL: @bounds_check
// CHECK: scf.for %[[I:.*]] = %c0
// CHECK-NEXT: "other.use"(%true{{.*}}, %[[I]], %true{{.*}})
func.func @bounds_check() {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %c7 = arith.constant 7 : index
  %c8 = arith.constant 8 : index
  scf.for %i = %c0 to %c8 step %c3 {
    %inside = arith.cmpi ult, %i, %c7 : index
    %wrapped = arith.remui %i, %c8 : index
    %half = index.divu %i, %c3
    %small = index.cmp ult(%half, %c3)
    "other.use"(%inside, %wrapped, %small) : (i1, index, i1) -> ()
  }
  return
}

// CHECK-LABEL: @sum_wraps
// CHECK: arith.cmpi
func.func @sum_wraps(%x: i7) -> i1 {
  %zero = arith.constant 0 : i8
  %one = arith.constant 1 : i8
  %wide = arith.extui %x : i7 to i8
  %sum = arith.addi %wide, %one overflow<nsw> : i8
  %0 = arith.cmpi sgt, %sum, %zero : i8
  return %0 : i1
}

// CHECK-LABEL: @counter_wraps
// CHECK: arith.cmpi
func.func @counter_wraps() {
  %zero = arith.constant 0 : i8
  %step = arith.constant 100 : i8
  %end = arith.constant 127 : i8
  scf.for %i = %zero to %end step %step : i8 {
    %0 = arith.cmpi sge, %i, %zero : i8
    "other.use"(%0) : (i1) -> ()
  }
  return
}

// The loop is not followed for each of its iterations.
// CHECK-LABEL: @widens
// CHECK: %[[R:.*]] = scf.while
// CHECK: return %[[R]]
func.func @widens(%again: i1) -> i64 {
  %one = arith.constant 1 : i64
  %r = scf.while (%x = %one) : (i64) -> i64 {
    scf.condition(%again) %x : i64
  } do {
  ^bb0(%y: i64):
    %next = arith.addi %y, %one : i64
    scf.yield %next : i64
  }
  return %r : i64
}

// CHECK-LABEL: @may_trap
// CHECK: arith.divui
func.func @may_trap(%x: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %0 = arith.divui %zero, %x : i32
  return %0 : i32
}
