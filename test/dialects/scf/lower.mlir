// RUN: toy-opt --convert-scf-to-cf --split-input-file --verify-diagnostics %s | FileCheck %s

// CHECK-LABEL: @counted
// CHECK-NEXT: cf.br ^bb1(%arg0, %arg1 : i8, i8)
// CHECK: %2 = arith.cmpi ult, %0, %arg1
// CHECK-NEXT: cf.cond_br %2, ^bb2, ^bb3
// CHECK: %3 = arith.subi %arg1, %0
// CHECK-NEXT: %4 = arith.minui %arg0, %3
// CHECK-NEXT: %5 = arith.addi %0, %4
// CHECK-NEXT: cf.br ^bb1(%5, %0 : i8, i8)
// CHECK: return %1
func.func @counted(%n: i8, %m: i8) -> i8 {
  %last = scf.for unsigned %i = %n to %m step %n iter_args(%x = %m) -> i8 : i8 {
    scf.yield %i : i8
  }
  return %last : i8
}

// CHECK-LABEL: @counter_that_cannot_overflow
// CHECK-NOT: arith.minui
// CHECK: return
func.func @counter_that_cannot_overflow(%n: index) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  scf.for %i = %c0 to %n step %c4 {}
  scf.for %i = %n to %c4 step %c4 {}
  return
}

// CHECK-LABEL: @case_beyond_32_bits
// CHECK: cf.switch %0 : i64, [
// CHECK: 4294967297: ^bb1
func.func @case_beyond_32_bits(%n: index) {
  scf.index_switch %n case 4294967297 { scf.yield } default {}
  return
}

// CHECK-LABEL: @reduction_with_a_conditional
// CHECK: ^bb1(%0: index, %1: index):
// CHECK: %3 = arith.cmpi sgt, %1, %0
// CHECK: ^bb5(%4: index):
// CHECK: cf.br ^bb1(%5, %4 : index, index)
func.func @reduction_with_a_conditional(%n: index, %m: index) -> index {
  %most = scf.parallel (%i) = (%n) to (%m) step (%n) init (%m) -> index {
    scf.reduce(%i : index) {
    ^bb0(%a: index, %b: index):
      %first = arith.cmpi sgt, %a, %b : index
      %larger = scf.if %first -> index { scf.yield %a : index } else { scf.yield %b : index }
      scf.reduce.return %larger : index
    }
  }
  return %most : index
}

// -----

func.func @shared_tensor(%data: tensor<4xf32>) {
  // expected-error@+1 {{its shared outputs are tensors, which must become buffers first}}
  %0 = scf.forall (%i) in (4) shared_outs(%out = %data) -> tensor<4xf32> {}
  return
}

// -----

func.func @no_room(%go: i1) {
  affine.for %i = 0 to 4 {
    // expected-error@+1 {{the 'affine.for' around it can hold only one block}}
    scf.if %go {}
  }
  return
}

// -----

// CHECK-LABEL: @negated_condition_around_a_loop
// CHECK: cf.cond_br %arg0, ^bb1, ^bb2
// CHECK: cf.br ^bb6(%arg2 : index)
// CHECK: cf.br ^bb3(%arg1 : index)
// CHECK: cf.br ^bb6(%arg1 : index)
func.func @negated_condition_around_a_loop(%stop: i1, %n: index, %m: index) -> index {
  %true = arith.constant true
  %go = arith.xori %stop, %true : i1
  %0 = scf.if %go -> index {
    scf.for %i = %n to %m step %n {}
    scf.yield %n : index
  } else {
    scf.yield %m : index
  }
  return %0 : index
}
