// RUN: toy-opt %s --split-input-file --verify-diagnostics

func.func @f() {
  // expected-error @+1 {{'emitc.constant' op string attributes are not supported, use #emitc.opaque instead}}
  %0 = "emitc.constant"() <{value = "text"}> : () -> i32
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{'emitc.constant' op requires attribute to either be an #emitc.opaque attribute or it's type ('f32') to match the op's result type ('i32')}}
  %0 = "emitc.constant"() <{value = 1.0 : f32}> : () -> i32
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{'emitc.constant' op value must not be empty}}
  %0 = "emitc.constant"() <{value = #emitc.opaque<"">}> : () -> i32
  return
}

// -----

func.func @f(%x: f32) {
  %0 = "emitc.variable"() <{value = 0 : i32}> : () -> !emitc.lvalue<i32>
  // expected-error @+1 {{'emitc.assign' op requires value's type ('f32') to match variable's type ('i32')}}
  emitc.assign %x : f32 to %0 : <i32>
  return
}

// -----

func.func @f(%v: !emitc.lvalue<i32>) {
  // expected-error @+1 {{'emitc.load' op failed to verify that result type matches value type of 'operand'}}
  %0 = "emitc.load"(%v) : (!emitc.lvalue<i32>) -> f32
  return
}

// -----

func.func @f(%a: !emitc.array<4xi32>, %i: index) {
  // expected-error @+1 {{'emitc.subscript' op on array operand requires number of indices (2) to match the rank of the array type (1)}}
  %0 = emitc.subscript %a[%i, %i] : (!emitc.array<4xi32>, index, index) -> !emitc.lvalue<i32>
  return
}

// -----

func.func @f(%p: !emitc.ptr<i32>) {
  // expected-error @+1 {{'emitc.subscript' op on pointer operand requires one index operand, but got 0}}
  %0 = emitc.subscript %p[] : (!emitc.ptr<i32>) -> !emitc.lvalue<i32>
  return
}

// -----

func.func @f(%a: !emitc.array<4xi32>, %x: f32) {
  // expected-error @+1 {{'emitc.subscript' op on array operand requires index operand 0 to be integer-like, but got 'f32'}}
  %0 = emitc.subscript %a[%x] : (!emitc.array<4xi32>, f32) -> !emitc.lvalue<i32>
  return
}

// -----

func.func @f(%p: !emitc.ptr<i32>, %x: f32) {
  // expected-error @+1 {{'emitc.subscript' op on pointer operand requires index operand to be integer-like, but got 'f32'}}
  %0 = emitc.subscript %p[%x] : (!emitc.ptr<i32>, f32) -> !emitc.lvalue<i32>
  return
}

// -----

func.func @f(%p: !emitc.ptr<i32>, %i: index) {
  // expected-error @+1 {{'emitc.subscript' op on pointer operand requires pointee type ('i32') and result type ('f32') to match}}
  %0 = emitc.subscript %p[%i] : (!emitc.ptr<i32>, index) -> !emitc.lvalue<f32>
  return
}

// -----

// expected-error @+1 {{'emitc.global' op expected valid emitc type}}
emitc.global @g : i7

// -----

// expected-error @+1 {{custom op 'emitc.global' initial value should be a integer, float, elements or opaque attribute}}
emitc.global @g : i32 = [1]

// -----

// expected-error @+1 {{'emitc.global' op initial value should be a integer, float, elements or opaque attribute, but got "one"}}
"emitc.global"() <{sym_name = "g", type = i32, initial_value = "one"}> : () -> ()

// -----

// expected-error @+1 {{'emitc.global' op expected array type, but got 'i32'}}
"emitc.global"() <{sym_name = "g", type = i32, initial_value = dense<1> : tensor<1xi32>}> : () -> ()

// -----

// expected-error @+1 {{'emitc.global' op initial value expected to be of type 'i32', but was of type 'i8'}}
"emitc.global"() <{sym_name = "g", type = i32, initial_value = 1 : i8}> : () -> ()

// -----

// expected-error @+1 {{'emitc.global' op cannot have both static and extern specifiers}}
emitc.global extern static @g : i32

// -----

// expected-error @+1 {{'emitc.get_global' op 'g' does not reference a valid emitc.global}}
%0 = emitc.get_global @g : !emitc.lvalue<i32>

// -----

emitc.global @g : !emitc.array<4xi32>
// expected-error @+1 {{'emitc.get_global' op on array type expects result type '!emitc.array<2xi32>' to match type '!emitc.array<4xi32>' of the global @g}}
%0 = emitc.get_global @g : !emitc.array<2xi32>

// -----

emitc.global @g : i32
// expected-error @+1 {{'emitc.get_global' op on non-array type expects result inner type 'f32' to match type 'i32' of the global @g}}
%0 = emitc.get_global @g : !emitc.lvalue<f32>

// -----

emitc.global @g : i32
// expected-error @+1 {{'emitc.get_global' op on non-array type expects result type to be an lvalue type for the global @g}}
%0 = emitc.get_global @g : !emitc.array<1xi32>

// -----

emitc.class @c {
  // expected-error @+1 {{'emitc.field' op expected valid emitc type}}
  emitc.field @member : i7
}

// -----

// expected-error @+1 {{'emitc.field' op field must be nested within an emitc.class operation}}
emitc.field @member : i32

// -----

emitc.class @c {
  // expected-error @+1 {{'emitc.field' op field must have a non-empty symbol name}}
  emitc.field @"" : i32
}

// -----

func.func @f() {
  // expected-error @+1 {{'emitc.get_field' op  must be nested within an emitc.class operation}}
  %0 = emitc.get_field @member : i32
  return
}
