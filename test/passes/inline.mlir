// RUN: toy-opt %s --split-input-file --inline | FileCheck %s

// CHECK-NOT: @magnitude
// CHECK-LABEL: func.func @several_blocks(
// CHECK-NOT: call
// CHECK: cf.cond_br
// CHECK: func.call @log
func.func private @log(i32)
func.func private @magnitude(%x: i32, %negative: i1) -> i32 {
  cf.cond_br %negative, ^flip, ^keep
^flip:
  %zero = arith.constant 0 : i32
  %flipped = arith.subi %zero, %x : i32
  return %flipped : i32
^keep:
  return %x : i32
}
func.func @several_blocks(%x: i32, %negative: i1) {
  %0 = call @magnitude(%x, %negative) : (i32, i1) -> i32
  scf.execute_region no_inline {
    func.call @log(%0) : (i32) -> ()
    scf.yield
  }
  return
}

// -----

// CHECK-LABEL: func.func @left_alone(
// CHECK-NEXT: call @even
// CHECK-NEXT: call @barred
func.func private @even() { call @odd() : () -> ()  return }
func.func private @odd() { call @even() : () -> ()  return }
func.func private @barred() attributes {no_inline} { return }
func.func @left_alone() {
  call @even() : () -> ()
  call @barred() : () -> ()
  return
}

// -----

// A call through a constant becomes a direct one, which is then inlined.
// CHECK-LABEL: func.func @through_a_value(
// CHECK-NEXT: return %arg0
func.func private @same(%x: i32) -> i32 { return %x : i32 }
func.func @through_a_value(%x: i32) -> i32 {
  %f = constant @same : (i32) -> i32
  %0 = call_indirect %f(%x) : (i32) -> i32
  return %0 : i32
}
