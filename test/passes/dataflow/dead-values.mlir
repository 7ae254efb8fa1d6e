// RUN: toy-opt %s --allow-unregistered-dialect --remove-dead-values | FileCheck %s

// CHECK-LABEL: @callee(%arg0: i32 {other.kept}) -> (i32 {other.kept})
// CHECK-NEXT: return %arg0
func.func private @callee(%a: i32 {other.lost}, %b: i32 {other.kept}) -> (i32 {other.lost}, i32 {other.kept}) {
  %square = arith.muli %a, %a : i32
  return %square, %b : i32, i32
}

// CHECK-LABEL: @public(%arg0: i32) -> i32
func.func @public(%unused: i32) -> i32 {
  %one = arith.constant 1 : i32
  return %one : i32
}

// CHECK-LABEL: @calls
// CHECK-NEXT: call @callee(%arg1) : (i32) -> i32
// CHECK-NEXT: arith.addi
// CHECK-NEXT: call @public
func.func @calls(%a: i32, %b: i32) -> i32 {
  %r:2 = call @callee(%a, %b) : (i32, i32) -> (i32, i32)
  %sum = arith.addi %a, %b : i32
  %ignored = call @public(%sum) : (i32) -> i32
  return %r#1 : i32
}

// A value that only feeds itself goes. One that the loop uses stays, though its result is unused.
// CHECK-LABEL: @carried
// CHECK-NEXT: scf.for {{.*}} -> (index)
// CHECK-NEXT: "other.use"
// CHECK-NEXT: scf.yield
func.func @carried(%n: index) {
  %r:2 = scf.for %i = %n to %n step %n iter_args(%dead = %n, %live = %n) -> (index, index) {
    %next = arith.addi %dead, %i : index
    "other.use"(%live) : (index) -> ()
    scf.yield %next, %i : index, index
  }
  return
}

// CHECK-LABEL: @blocks
// CHECK-NEXT: cf.br ^bb1
// CHECK-NEXT: ^bb1:
// CHECK-NEXT: cf.cond_br %arg1, ^bb1, ^bb2(%arg0 : i32)
func.func @blocks(%a: i32, %again: i1) -> i32 {
  cf.br ^head(%a : i32)
^head(%dead: i32):
  %next = arith.addi %dead, %a : i32
  cf.cond_br %again, ^head(%next : i32), ^end(%next, %a : i32, i32)
^end(%unused: i32, %r: i32):
  return %r : i32
}
