// RUN: toy-opt %s | toy-opt --mlir-print-op-generic | toy-opt | FileCheck %s

// CHECK: emitc.include <"stdio.h">
emitc.include <"stdio.h">
// CHECK: emitc.global static const @grid : !emitc.array<2x1xi8> = dense<{{\[\[}}1], [2]]>
emitc.global static const @grid : !emitc.array<2x1xi8> = dense<[[1], [2]]>

// CHECK-LABEL: emitc.func @nested
emitc.func @nested(%n: i32, %p: !emitc.ptr<i32>) {
  // CHECK: %0 = dereference %arg1 : !emitc.ptr<i32>
  %place = dereference %p : !emitc.ptr<i32>
  // The region takes its operands' names, and may reuse any other.
  // CHECK-NEXT: %1 = expression %arg0, %arg0, %0 : (i32, i32, !emitc.lvalue<i32>) -> i32 {
  // CHECK-NEXT:   %2 = load %0 : <i32>
  // CHECK-NEXT:   %3 = add %arg0, %2 : (i32, i32) -> i32
  %sum = expression %n, %n, %place : (i32, i32, !emitc.lvalue<i32>) -> i32 {
    %p = load %place : !emitc.lvalue<i32>
    %0 = add %n, %p : (i32, i32) -> i32
    yield %0 : i32
  }
  // CHECK: for %arg2 = %arg0 to %1 step %arg0 : i32 {
  // CHECK-NEXT: assign %arg2 : i32 to %0 : <i32>
  // CHECK-NEXT: }
  for %i = %n to %sum step %n : i32 {
    assign %i : i32 to %place : !emitc.lvalue<i32>
  }
  return
}
