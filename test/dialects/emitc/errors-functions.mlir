// RUN: toy-opt %s --split-input-file --verify-diagnostics

// expected-error @+1 {{'emitc.func' op cannot have lvalue type as argument}}
emitc.func private @f(!emitc.lvalue<i32>)

// -----

// expected-error @+1 {{'emitc.func' op requires zero or exactly one result, but has 2}}
emitc.func private @f() -> (i32, i32)

// -----

// expected-error @+1 {{'emitc.func' op cannot return array type}}
emitc.func private @f() -> !emitc.array<4xi32>

// -----

emitc.func @f(%x: f32) -> i32 {
  // expected-error @+1 {{type of the return operand ('f32') doesn't match function result type ('i32') in function @f}}
  return %x : f32
}

// -----

emitc.func @f() -> i32 {
  // expected-error @+1 {{'emitc.return' op has 0 operands, but enclosing function (@f) returns 1}}
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{'emitc.call' op 'nowhere' does not reference a valid function}}
  emitc.call @nowhere() : () -> ()
  return
}

// -----

func.func @f(%k: i32) {
  // expected-error @+1 {{'emitc.call_opaque' op index argument is out of range}}
  emitc.call_opaque "g"(%k) {args = [1 : index]} : (i32) -> ()
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{'emitc.call_opaque' op array argument has no type}}
  emitc.call_opaque "g"() {args = [[1]]} : () -> ()
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{'emitc.call_opaque' op template argument has invalid type}}
  emitc.call_opaque "g"() {template_args = ["int"]} : () -> ()
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{'emitc.call_opaque' op callee must not be empty}}
  emitc.call_opaque ""() : () -> ()
  return
}

// -----

// expected-error @+1 {{custom op 'emitc.include' expected string attribute}}
emitc.include stdio

// -----

// expected-error @+1 {{custom op 'emitc.include' expected trailing '>' for standard include}}
emitc.include <"stdio.h"

// -----

func.func @f(%k: i32) {
  // expected-error @+1 {{'emitc.verbatim' op expected '}' after unescaped '{'}}
  emitc.verbatim "f({x});" args %k : i32
  return
}

// -----

func.func @f(%k: i32) {
  // expected-error @+1 {{'emitc.verbatim' op expected '}' after unescaped '{' at end of string}}
  emitc.verbatim "if ({}) {" args %k : i32
  return
}

// -----

func.func @f(%k: i32) {
  // expected-error @+1 {{'emitc.verbatim' op requires operands for each placeholder in the format string}}
  emitc.verbatim "f({}, {});" args %k : i32
  return
}
