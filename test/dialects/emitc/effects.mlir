// The generic passes know of variables only the effects that are declared on the operands.
// RUN: toy-opt %s --cse --canonicalize | FileCheck %s

// CHECK-LABEL: @reads
// CHECK-NEXT: %[[X:.*]] = "emitc.variable"() <{value = 1
// CHECK-NEXT: %[[FIRST:.*]] = emitc.load %[[X]]
// CHECK-NEXT: emitc.assign
// CHECK-NEXT: %[[LAST:.*]] = emitc.load %[[X]]
// CHECK-NEXT: return %[[FIRST]], %[[FIRST]], %[[LAST]]
func.func @reads(%new: i32) -> (i32, i32, i32) {
  %x = "emitc.variable"() {value = 1 : i32} : () -> !emitc.lvalue<i32>
  %unused = "emitc.variable"() {value = 2 : i32} : () -> !emitc.lvalue<i32>
  %0 = emitc.load %x : <i32>
  %1 = emitc.load %x : <i32>
  emitc.assign %new : i32 to %x : <i32>
  %2 = emitc.load %x : <i32>
  return %0, %1, %2 : i32, i32, i32
}
