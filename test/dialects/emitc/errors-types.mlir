// RUN: toy-opt %s --split-input-file --verify-diagnostics

// expected-error @+1 {{expected static shape}}
func.func private @f(!emitc.array<?xi32>)

// -----

// expected-error @+1 {{invalid array element type ''i7''}}
func.func private @f(!emitc.array<4xi7>)

// -----

// expected-error @+1 {{shape must not be empty}}
func.func private @f(!emitc.array<i32>)

// -----

// expected-error @+1 {{!emitc.lvalue must wrap supported emitc type, but got 'i7'}}
func.func private @f(!emitc.lvalue<i7>)

// -----

// expected-error @+1 {{!emitc.lvalue cannot wrap !emitc.array type}}
func.func private @f(!emitc.lvalue<!emitc.array<4xi32>>)

// -----

// expected-error @+1 {{expected non empty string in !emitc.opaque type}}
func.func private @f(!emitc.opaque<"">)

// -----

// expected-error @+1 {{pointer not allowed as outer type with !emitc.opaque, use !emitc.ptr instead}}
func.func private @f(!emitc.opaque<"char*">)

// -----

// expected-error @+1 {{pointers to lvalues are not allowed}}
func.func private @f(!emitc.ptr<!emitc.lvalue<i32>>)

// -----

// expected-error @+1 {{dimensions must have non-negative size}}
func.func private @f(!emitc.array<...{shape = [-1], elementType = i32}>)

// -----

// expected-error @+1 {{invalid array element type}}
func.func private @f(!emitc.array<...{shape = [1], elementType = i7}>)

// -----

func.func @f(%odd: i7) {
  // expected-error @+1 {{'emitc.unary_minus' op operand #0 must be type supported by EmitC, but got 'i7'}}
  %0 = emitc.unary_minus %odd : (i7) -> i7
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @+1 {{'emitc.rem' op operand #0 must be integer, index or opaque type supported by EmitC, but got 'f32'}}
  %0 = emitc.rem %x, %x : (f32, f32) -> f32
  return
}

// -----

func.func @f(%k: i32) {
  // expected-error @+1 {{'emitc.load' op operand #0 must be EmitC lvalue type, but got 'i32'}}
  %0 = "emitc.load"(%k) : (i32) -> i32
  return
}
