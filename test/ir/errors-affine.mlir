// RUN: toy-opt %s --split-input-file --verify-diagnostics

// expected-error @+1 {{expected '<' in affine map}}
module attributes {a.b = affine_map(d0) -> (d0)} {}

// -----

// expected-error @+1 {{expected '<' in integer set}}
module attributes {a.b = affine_set(d0) : ()} {}

// -----

// expected-error @+1 {{expected AffineMap, but got IntegerSet}}
module attributes {a.b = affine_map<(d0) : (d0 >= 0)>} {}

// -----

// expected-error @+1 {{expected IntegerSet, but got AffineMap}}
module attributes {a.b = affine_set<(d0) -> (d0)>} {}

// -----

// expected-error @+1 {{expected '>' in affine map}}
module attributes {a.b = affine_map<(d0) -> (d0)]} {}

// -----

// expected-error @+1 {{expected '(' in dimensional identifier list}}
module attributes {a.b = affine_map<d0 -> (d0)>} {}

// -----

// expected-error @+1 {{expected ']' in symbol list}}
module attributes {a.b = affine_map<(d0)[s0) -> (d0)>} {}

// -----

// expected-error @+1 {{expected '(' in affine map range}}
module attributes {a.b = affine_map<(d0) -> d0>} {}

// -----

// expected-error @+1 {{expected '->' or ':'}}
module attributes {a.b = affine_map<(d0) = (d0)>} {}

// -----

// expected-error @+1 {{expected '(' in integer set constraint list}}
module attributes {a.b = affine_set<(d0) : d0 >= 0>} {}

// -----

// expected-error @+1 {{expected bare identifier}}
module attributes {a.b = affine_map<(0) -> ()>} {}

// -----

// expected-error @+1 {{expected '== affine-expr' or '>= affine-expr' at end of affine constraint}}
module attributes {a.b = affine_set<(d0) : (d0 > 0)>} {}

// -----

// expected-error @+1 {{non-affine expression: right operand of mod has to be either a constant or symbolic}}
module attributes {a.b = affine_map<(d0) -> (4 mod d0)>} {}

// -----

// expected-error @+1 {{no expression inside parentheses}}
module attributes {a.b = affine_map<(d0) -> (d0 + ())>} {}

// -----

// expected-error @+1 {{constant too large for index}}
module attributes {a.b = affine_map<() -> (9223372036854775808)>} {}

// -----

// expected-error @+1 {{missing right operand of binary operator}}
module attributes {a.b = affine_map<(d0) -> (d0 +)>} {}

// -----

// expected-error @+1 {{missing left operand of binary operator}}
module attributes {a.b = affine_map<(d0) -> (* d0)>} {}

// -----

// expected-error @+1 {{expected affine expression}}
module attributes {a.b = affine_map<(d0) -> (d0, )>} {}

// -----

// expected-error @+1 {{unexpected ssa identifier}}
module attributes {a.b = affine_map<(d0) -> (%i)>} {}

// -----

// expected-error @+1 {{use of undeclared identifier}}
module attributes {a.b = affine_map<(d0) -> (d1)>} {}

// -----

// expected-error @+1 {{redefinition of identifier 'd0'}}
module attributes {a.b = affine_map<(d0, d0) -> ()>} {}
