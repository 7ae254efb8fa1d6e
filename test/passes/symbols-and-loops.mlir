// RUN: toy-opt %s --symbol-dce --loop-invariant-code-motion | FileCheck %s --implicit-check-not=@orphan

func.func private @orphan_a() { call @orphan_b() : () -> ()  return }
func.func private @orphan_b() { call @orphan_a() : () -> ()  return }

// CHECK: func.func private @sink
func.func private @sink(i32, i32)

// The division could trap, so it waits for a loop that may never run.
// CHECK-LABEL: @hoist(
// CHECK-NEXT: arith.muli
// CHECK-NEXT: scf.for
// CHECK-NEXT: scf.for
// CHECK-NEXT: arith.divsi
func.func @hoist(%n: index, %a: i32, %b: i32) {
  scf.for %i = %n to %n step %n {
    scf.for %j = %n to %n step %n {
      %0 = arith.muli %a, %b : i32
      %1 = arith.divsi %a, %b : i32
      func.call @sink(%0, %1) : (i32, i32) -> ()
    }
  }
  return
}
