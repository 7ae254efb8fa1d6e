// RUN: toy-opt %s --split-input-file --verify-diagnostics

// expected-note@below {{see existing symbol definition here}}
func.func private @twice()
func.func private @twice()
// expected-error-re@above {{redefinition of symbol named '{{t[a-z]+}}'}}

// -----

// `@below` passes over other expectations.
func.func private @far()
// expected-error@below {{redefinition}}
// expected-note@-2 {{see existing}}
func.func private @far()

// -----

// A suggestion need not be expected.
func.fun @f() // expected-error {{is unknown}}

// -----

// Each function reports its own error.
func.func @a() -> i32 {
  return // expected-error {{@a}}
}
func.func @b() -> i32 {
  return
  // expected-error @-1 {{@b}}
}
