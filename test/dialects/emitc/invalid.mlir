// RUN: toy-opt %s --split-input-file --verify-diagnostics

// expected-error @+1 {{must wrap supported emitc type}}
func.func private @f(!emitc.lvalue<!emitc.lvalue<i8>>)

// -----
// expected-error @+1 {{cannot wrap !emitc.array type}}
func.func private @f(!emitc.lvalue<!emitc.array<3xi8>>)

// -----
// expected-error @+1 {{pointers to lvalues are not allowed}}
func.func private @f(!emitc.ptr<!emitc.lvalue<i8>>)

// -----
func.func @f(%place: !emitc.lvalue<i8>, %x: i8) {
  // expected-error @+1 {{'emitc.assign' op cannot assign to block argument}}
  emitc.assign %x : i8 to %place : <i8>
  return
}

// -----
func.func @f(%p: !emitc.ptr<i8>, %x: f32) {
  // expected-error @+1 {{requires that one operand is an integer or of opaque type}}
  %0 = emitc.add %x, %p : (f32, !emitc.ptr<i8>) -> !emitc.ptr<i8>
  return
}

// -----
func.func @f() {
  // expected-error @+1 {{requires exactly one use for operations with side effects}}
  %0 = emitc.expression : () -> i32 {
    %next = call_opaque "rand"() : () -> i32
    %minus = unary_minus %next : (i32) -> i32
    %square = mul %minus, %minus : (i32, i32) -> i32
    yield %square : i32
  }
  return
}

// -----
func.func @f(%x: i32) {
  // expected-error @+1 {{requires operands for each placeholder}}
  emitc.verbatim "{} = {};" args %x : i32
  return
}

// -----
// expected-error @+1 {{value must not be empty}}
%0 = "emitc.constant"() {value = #emitc.opaque<"">} : () -> i32

// -----
func.func @f(%a: i32) {
  %0 = emitc.expression %a : (i32) -> i32 {
    // expected-error @+1 {{use of undeclared SSA value name}}
    %sum = add %a, %0 : (i32, i32) -> i32
    yield %sum : i32
  }
  return
}

// -----
func.func @f(%a: i32) {
  %0 = emitc.expression %a : (i32) -> i32 {
    // expected-error @+2 {{operand #1 does not dominate this use}}
    // expected-note @+1 {{operand defined here}}
    %sum = add %a, %sum : (i32, i32) -> i32
    yield %sum : i32
  }
  return
}
