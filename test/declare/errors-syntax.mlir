// RUN: toy-opt %s --split-input-file --verify-diagnostics --load-dialect=%S/Inputs/Strict.td

func.func @f(%x: f32) {
  // expected-error @+1 {{custom op 'strict.pair' expected 2 operand types and one result type}}
  %0 = strict.pair %x, %x : (f32) -> f32
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{expected sizes such as '2x?x4', or '[]' for none}}
  strict.sizes none
  return
}

// -----

#wide = 1 : i64
// expected-error @+1 {{attribute type different than expected: expected 'i32', but got 'i64'}}
strict.count #wide {}

// -----

func.func @f() {
  // expected-error @+1 {{custom op 'strict.directive' needs the directive 'custom<Tally>', which is not compiled into this tool; write the op in the generic form}}
  strict.directive 3
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{custom op 'strict.own_syntax' has a syntax in Rust, which a loaded dialect cannot run; write the op in the generic form}}
  strict.own_syntax
  return
}

// -----

// expected-error @+2 {{expected integer value}}
// expected-note @+1 {{failed to parse parameter 'size' of 'strict.box'}}
func.func private @f(!strict.box<many, "a">)

// -----

// expected-error @+2 {{expected string}}
// expected-note @+1 {{failed to parse parameter 'label' of 'strict.box'}}
func.func private @f(!strict.box<1, 2>)

// -----

// expected-error @+2 {{expected a string that is valid UTF-8}}
// expected-note @+1 {{failed to parse parameter 'label' of 'strict.box'}}
func.func private @f(!strict.box<1, "\FF">)

// -----

// expected-error @+1 {{no value was given for parameter 'label'}}
func.func private @f(!strict.box<...{size = 1}>)

// -----

// expected-error @+1 {{duplicate or unknown parameter name: size}}
func.func private @f(!strict.box<...{size = 1, size = 2}>)
