// RUN: toy-opt %s --split-input-file --verify-diagnostics

func.func @f(%z: complex<f32>, %n: complex<i32>, %x: f64, %v: vector<2xf32>) {
  // expected-error @below {{represented as array of two values}}
  %0 = complex.constant [1.0] : complex<f64>
  return
}

// -----

func.func @f(%z: complex<f32>, %n: complex<i32>, %x: f64, %v: vector<2xf32>) {
  // expected-error @below {{elements to be float or integer attributes}}
  %0 = complex.constant ["a", 1.0] : complex<f64>
  return
}

// -----

func.func @f(%z: complex<f32>, %n: complex<i32>, %x: f64, %v: vector<2xf32>) {
  // expected-error @below {{element types ('f32', 'f64') to match the element type of the op's return type ('f64')}}
  %0 = complex.constant [1.0 : f32, 1.0] : complex<f64>
  return
}

// -----

func.func @f(%z: complex<f32>, %n: complex<i32>, %x: f64, %v: vector<2xf32>) {
  // expected-error @below {{must be complex type with floating-point elements}}
  %0 = "complex.neg"(%n) : (complex<i32>) -> complex<i32>
  return
}

// -----

func.func @f(%z: complex<f32>, %n: complex<i32>, %x: f64, %v: vector<2xf32>) {
  // expected-error @below {{complex element type matches result type}}
  %0 = "complex.abs"(%z) : (complex<f32>) -> f64
  return
}

// -----

func.func @f(%z: complex<f32>, %n: complex<i32>, %x: f64, %v: vector<2xf32>) {
  // expected-error @below {{complex element type matches real operand type}}
  %0 = "complex.create"(%x, %x) : (f64, f64) -> complex<f32>
  return
}

// -----

func.func @f(%z: complex<f32>, %n: complex<i32>, %x: f64, %v: vector<2xf32>) {
  // expected-error @below {{operand must be int/float/complex}}
  %0 = complex.bitcast %v : vector<2xf32> to complex<f32>
  return
}

// -----

func.func @f(%z: complex<f32>, %n: complex<i32>, %x: f64, %v: vector<2xf32>) {
  // expected-error @below {{result must be int/float/complex}}
  %0 = complex.bitcast %z : complex<f32> to vector<2xf32>
  return
}

// -----

func.func @f(%z: complex<f32>, %n: complex<i32>, %x: f64, %v: vector<2xf32>) {
  // expected-error @below {{either input or output has a complex type}}
  %0 = complex.bitcast %x : f64 to i64
  return
}

// -----

func.func @f(%z: complex<f32>, %n: complex<i32>, %x: f64, %v: vector<2xf32>) {
  // expected-error @below {{casting bitwidths do not match}}
  %0 = complex.bitcast %z : complex<f32> to i32
  return
}

// -----

// expected-error @below {{element type of the complex attribute must be float like type}}
module attributes {a.b = #complex.number<:i32 1.0, 2.0>} {}

// -----

func.func @f() {
  // expected-error @+1 {{'complex.constant' op requires 'value' to be a complex constant, represented as array of two values}}
  %0 = complex.constant [1.0] : complex<f64>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{'complex.constant' op requires attribute's elements to be float or integer attributes}}
  %0 = complex.constant ["one", "two"] : complex<f64>
  return
}

// -----

func.func @f(%k: i32) {
  // expected-error @+1 {{'complex.bitcast' op requires that either input or output has a complex type}}
  %0 = complex.bitcast %k : i32 to f32
  return
}

// -----

// expected-error @+1 {{element type of the complex attribute must be float like type.}}
func.func private @f() attributes {a = #complex.number<:i32 1.0, 2.0>}
