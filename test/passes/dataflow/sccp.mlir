// RUN: toy-opt %s --allow-unregistered-dialect --sccp | FileCheck %s

// The value changes only on a path that the value itself rules out.
// CHECK-LABEL: @optimistic
// CHECK: %[[ONE:.*]] = arith.constant 1 : i32
// CHECK: return %[[ONE]]
func.func @optimistic(%again: i1) -> i32 {
  %one = arith.constant 1 : i32
  cf.br ^head(%one : i32)
^head(%x: i32):
  %same = arith.cmpi eq, %x, %one : i32
  cf.cond_br %same, ^latch(%x : i32), ^change
^change:
  %other = arith.addi %x, %one : i32
  cf.br ^latch(%other : i32)
^latch(%y: i32):
  cf.cond_br %again, ^head(%y : i32), ^end
^end:
  return %y : i32
}

// CHECK-LABEL: @carried
// CHECK: %[[ONE:.*]] = arith.constant 1 : index
// CHECK: %[[LOOP:.*]]:2 = scf.for
// CHECK: return %[[ONE]], %[[LOOP]]#1
func.func @carried(%n: index) -> (index, index) {
  %one = arith.constant 1 : index
  %r:2 = scf.for %i = %one to %n step %one iter_args(%a = %one, %b = %one) -> (index, index) {
    %square = arith.muli %a, %a : index
    %sum = arith.addi %b, %a : index
    scf.yield %square, %sum : index, index
  }
  return %r#0, %r#1 : index, index
}

// CHECK-LABEL: @called(
// CHECK: return %c6_i32
func.func private @called(%x: i32) -> i32 {
  %0 = arith.addi %x, %x : i32
  return %0 : i32
}

// CHECK-LABEL: @public(
// CHECK-NEXT: return %arg0
func.func @public(%x: i32) -> i32 {
  return %x : i32
}

// CHECK-LABEL: @address_taken(
// CHECK-NEXT: return %arg0
func.func private @address_taken(%x: i32) -> i32 {
  return %x : i32
}

// CHECK-LABEL: @calls
// CHECK: %[[P:.*]] = call @public
// CHECK: %[[A:.*]] = call @address_taken
// CHECK: return %c6_i32, %[[P]], %[[A]]
func.func @calls() -> (i32, i32, i32) {
  %three = arith.constant 3 : i32
  %0 = call @called(%three) : (i32) -> i32
  %1 = call @public(%three) : (i32) -> i32
  %2 = call @address_taken(%three) : (i32) -> i32
  "other.keep"() {callback = @address_taken} : () -> ()
  return %0, %1, %2 : i32, i32, i32
}

// CHECK-LABEL: @unknown_branch
// CHECK: ^bb2(%[[X:[0-9]+]]: i32)
// CHECK-NEXT: return %[[X]]
func.func @unknown_branch() -> i32 {
  %one = arith.constant 1 : i32
  "other.branch"()[^known, ^end] : () -> ()
^known:
  cf.br ^end(%one : i32)
^end(%x: i32):
  return %x : i32
}

// CHECK-LABEL: @declared_identity
// CHECK: return %c0_i8
func.func @declared_identity(%x: i8) -> i8 {
  %ones = arith.constant -1 : i8
  %not = arith.xori %x, %ones : i8
  %0 = arith.andi %x, %not : i8
  return %0 : i8
}

// CHECK-LABEL: @trap_stays
// CHECK: arith.divsi
func.func @trap_stays() -> i32 {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %0 = arith.divsi %one, %zero : i32
  return %0 : i32
}

llvm.func weak @replaceable() -> i32 {
  %0 = llvm.mlir.constant(1 : i32) : i32
  llvm.return %0 : i32
}

// CHECK-LABEL: @calls_weak
// CHECK: %[[R:.*]] = llvm.call
// CHECK: llvm.return %[[R]]
llvm.func @calls_weak() -> i32 {
  %0 = llvm.call @replaceable() : () -> i32
  llvm.return %0 : i32
}
