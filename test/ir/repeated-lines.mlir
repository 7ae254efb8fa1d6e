// An op whose line repeats an earlier one is read, verified and printed from what that one left.
// RUN: toy-opt --allow-unregistered-dialect --split-input-file --verify-diagnostics %s | FileCheck %s

// CHECK-LABEL: @other_names
// CHECK-NEXT: %0 = arith.subi %arg0, %arg1 : i32
// CHECK-NEXT: %1 = arith.subi %arg1, %0 : i32
// CHECK-NEXT: %2 = arith.subi %1, %1 : i32
// CHECK-NEXT: %3 = arith.subi %0, %2 : i32
// CHECK-NEXT: %4 = arith.subi %3, %arg0 : i32
func.func @other_names(%a: i32, %b: i32) -> i32 {
  %0 = arith.subi %a, %b : i32
  %1 = arith.subi %b, %0 : i32
  %2 = arith.subi %1, %1 : i32
  %3 = arith.subi %0, %2 : i32
  %4 = arith.subi %3, %a : i32
  return %4 : i32
}

// CHECK-LABEL: @same_subscripts
// CHECK-NEXT: affine.load %arg0[%arg1, %arg1]
// CHECK-NEXT: affine.load %arg0[%arg1, %arg2]
// CHECK-NEXT: affine.load %arg0[%arg2, %arg2]
// CHECK-NEXT: affine.load %arg0[%arg2, %arg1]
// CHECK-NEXT: affine.load %arg0[%arg1, %arg2]
func.func @same_subscripts(%m: memref<4x4xf32>, %i: index, %j: index) {
  %0 = affine.load %m[%i, %i] : memref<4x4xf32>
  %1 = affine.load %m[%i, %j] : memref<4x4xf32>
  %2 = affine.load %m[%j, %j] : memref<4x4xf32>
  %3 = affine.load %m[%j, %i] : memref<4x4xf32>
  %4 = affine.load %m[%i, %j] : memref<4x4xf32>
  %5 = arith.negf %4 : f32
  return
}

// CHECK-LABEL: @result_numbers
// CHECK: arith.negf %0#1
// CHECK-NEXT: arith.negf %1#1
// CHECK-NEXT: arith.negf %1#0
func.func @result_numbers() {
  %p:2 = "demo.pair"() : () -> (f32, f32)
  %q:2 = "demo.pair"() : () -> (f32, f32)
  %0 = arith.negf %p#1 : f32
  %1 = arith.negf %q#1 : f32
  %2 = arith.negf %q#0 : f32
  %3 = arith.negf %2 : f32
  return
}

// CHECK-LABEL: @names_in_strings
// CHECK-NEXT: arith.negf %arg0 {note = "%a"}
// CHECK-NEXT: arith.negf %arg1 {note = "%b"}
// CHECK-NEXT: arith.negf %arg0 {note = "%arg0"}
// CHECK-NEXT: arith.negf %arg0 {note = "%arg0"}
// CHECK-NEXT: arith.negf %arg1 {note = "%arg0"}
func.func @names_in_strings(%a: f32, %b: f32) {
  %0 = arith.negf %a {note = "%a"} : f32
  %1 = arith.negf %b {note = "%b"} : f32
  %2 = arith.negf %a {note = "%arg0"} : f32
  %3 = arith.negf %a {note = "%arg0"} : f32
  %4 = arith.negf %b {note = "%arg0"} : f32
  return
}

// CHECK-LABEL: @goes_on_below
// CHECK-NEXT: arith.constant 1 : i64
// CHECK-NEXT: arith.constant 1 : i64
// CHECK-NEXT: arith.constant 1 : i8
func.func @goes_on_below() {
  %0 = arith.constant 1
  %1 = arith.constant 1
  %2 = arith.constant 1
    : i8
  return
}

// -----

func.func @wrong_type(%a: i32, %b: i32,
    // expected-note@+1 {{prior use here}}
    %c: i64) {
  %0 = arith.addi %a, %b : i32
  // expected-error@+1 {{use of value '%c' expects different type than prior uses: 'i32' vs 'i64'}}
  %1 = arith.addi %a, %c : i32
  %2 = arith.addi %a, %b : i32
  return
}

// -----

func.func @used_before_it_is_defined(%a: i32, %b: i32) {
  %0 = arith.addi %a, %b : i32
  // expected-error@+1 {{operand #1 does not dominate this use}}
  %1 = arith.addi %a, %2 : i32
  // expected-note@+1 {{operand defined here (op in the same block)}}
  %2 = arith.addi %a, %b : i32
  return
}

// -----

func.func @same_signature_in_another_place(%c: i1) {
  scf.if %c {
    scf.yield
  }
  // expected-error@+1 {{'scf.yield' op expects parent op to be one of}}
  scf.yield
}

// -----

func.func @same_signature_with_other_regions(%c: i1) {
  "scf.if"(%c) ({ scf.yield }, {}) : (i1) -> ()
  // expected-error@+1 {{'scf.if' op expects region #0 to have 0 or 1 blocks}}
  "scf.if"(%c) ({ scf.yield ^next: scf.yield }, {}) : (i1) -> ()
  return
}
