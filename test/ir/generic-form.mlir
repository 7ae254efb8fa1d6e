// RUN: toy-opt --allow-unregistered-dialect --split-input-file %s | toy-filecheck %s
// RUN: toy-opt --allow-unregistered-dialect --split-input-file --mlir-print-op-generic %s | toy-filecheck %s --check-prefix=GENERIC

// However results are grouped in the input, they print as one group.
// CHECK:      %0:3 = "demo.split"() : () -> (i1, i8, i16)
// CHECK-NEXT: "demo.join"(%0#2, %0#0, %0#1) <{p = 1 : i64}> {a, "b c" = 2 : i64}
%flag, %rest:2 = "demo.split"() : () -> (i1, i8, i16)
"demo.join"(%rest#1, %flag, %rest) <{p = 1}> {"b c" = 2, a} : (i16, i1, i8) -> ()

// -----

// A value and a block may be used before they are defined.
// CHECK:      "demo.jump"()[^bb2]
// CHECK-NEXT: ^bb1(%0: i1):  // 3 preds: ^bb1, ^bb2, ^bb2
// CHECK-NEXT:   "demo.jump"(%1#1)[^bb1]
// CHECK-NEXT: ^bb2:  // pred: ^bb0
// CHECK:      ^bb3:  // no predecessors
"demo.body"() ({
  "demo.jump"()[^setup] : () -> ()
^loop(%again: i1):
  "demo.jump"(%later#1)[^loop] : (f32) -> ()
^setup:
  %later:2 = "demo.pair"() : () -> (i1, f32)
  "demo.jump"()[^loop, ^loop] : () -> ()
^dead:
  "demo.stop"() : () -> ()
}) : () -> ()

// -----

// Outer values are numbered first. Sibling regions reuse numbers, except in the generic form,
// which starts with the last region.
// CHECK:        ^bb0(%arg0: i8):
// CHECK-NEXT:     %1 = "demo.first"
// CHECK:        ^bb0(%arg0: i8):
// CHECK-NEXT:     %1 = "demo.second"
// CHECK:        %0 = "demo.outer"
// GENERIC:      ^bb0(%arg1: i8):
// GENERIC-NEXT:   %2 = "demo.first"
// GENERIC:      ^bb0(%arg0: i8):
// GENERIC-NEXT:   %1 = "demo.second"
"demo.both"() ({
^entry(%x: i8):
  %y = "demo.first"() : () -> i8
}, {
^entry(%x: i8):
  %y = "demo.second"() : () -> i8
}) : () -> ()
%y = "demo.outer"() : () -> i8

// -----

// A region with no block differs from one with an empty block.
// CHECK:      "demo.empty"() ({
// CHECK-NEXT: }, {
// CHECK-NEXT: ^bb0:
// CHECK-NEXT: }) : () -> ()
"demo.empty"() ({}, {^only:}) : () -> ()

// -----

// An inherent attribute among the others becomes a property.
// CHECK:   module @old attributes {demo.kept} {
// GENERIC: "builtin.module"() <{sym_name = "old"}> ({
// GENERIC: }) {demo.kept} : () -> ()
"builtin.module"() ({^body:}) {sym_name = "old", demo.kept} : () -> ()
