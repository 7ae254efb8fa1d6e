// RUN: toy-opt %s --split-input-file --verify-diagnostics --allow-unregistered-dialect

// expected-error @+1 {{expected '}' in attribute dictionary}}
module attributes {a.b = {one two}} {}

// -----

// expected-error @+1 {{expected attribute name}}
module attributes {a.b = {1 = 2}} {}

// -----

// expected-error @+1 {{expected valid attribute name}}
module attributes {a.b = {"" = 2}} {}

// -----

// expected-error @+1 {{expected nested symbol reference identifier}}
module attributes {a.b = @outer::inner} {}

// -----

// expected-error @+2 {{expected attribute value}}
// expected-note @+1 {{'opaque<...>' is now written 'dense_resource<name>', or 'dense<"0x...">' with the data in place}}
module attributes {a.b = opaque<"builtin", "0x00">} {}

// -----

// expected-error @+1 {{expected '<' after 'strided'}}
module attributes {a.b = strided[1]} {}

// -----

// expected-error @+1 {{expected 'offset' after comma}}
module attributes {a.b = strided<[1], start: 2>} {}

// -----

// expected-error @+1 {{expected ':' after 'offset'}}
module attributes {a.b = strided<[1], offset = 2>} {}

// -----

// expected-error @+1 {{expected a 64-bit signed integer or '?'}}
module attributes {a.b = strided<[one]>} {}

// -----

// expected-error @+1 {{expected constant integer or floating point value}}
module attributes {a.b = -true} {}

// -----

// expected-error @+1 {{integer literal not valid for specified type}}
module attributes {a.b = 1 : tuple<>} {}

// -----

// expected-error @+2 {{unexpected decimal integer literal for a floating point value}}
// expected-note @+1 {{add a trailing dot to make the literal a float}}
module attributes {a.b = 1 : f32} {}

// -----

// expected-error @+1 {{hexadecimal float literal should not have a leading minus}}
module attributes {a.b = -0x3F800000 : f32} {}

// -----

// expected-error @+1 {{expected '<' after 'array'}}
module attributes {a.b = array[1]} {}

// -----

// expected-error @+1 {{expected integer or float type, got: 'none'}}
module attributes {a.b = array<none>} {}

// -----

// expected-error @+1 {{expected ':' after dense array type}}
module attributes {a.b = array<i8 1>} {}

// -----

// expected-error @+1 {{expected '>' to close an array attribute}}
module attributes {a.b = array<i8: 1 2>} {}

// -----

// expected-error @+1 {{expected i1 type for 'true' or 'false' values}}
module attributes {a.b = array<i8: true>} {}

// -----

// expected-error @+1 {{expected integer literal}}
module attributes {a.b = array<i8: 1.5>} {}

// -----

// expected-error @+1 {{expected 'true' or 'false' values for i1 type}}
module attributes {a.b = array<i1: 1>} {}

// -----

// expected-error @+1 {{integer constant out of range}}
module attributes {a.b = array<i8: 300>} {}

// -----

// expected-error @+1 {{expected floating point literal}}
module attributes {a.b = array<f32: one>} {}

// -----

// expected-error @+1 {{unexpected character}}
module attributes {a.b = array<i8: $>} {}

// -----

// expected-error @+1 {{expected '[' after 'distinct'}}
module attributes {a.b = distinct<>} {}

// -----

// expected-error @+1 {{expected distinct ID}}
module attributes {a.b = distinct[first]<>} {}

// -----

// expected-error @+1 {{expected an unsigned 64-bit integer}}
module attributes {a.b = distinct[18446744073709551616]<>} {}

// -----

// expected-error @+1 {{expected ']' to close distinct ID}}
module attributes {a.b = distinct[0<>} {}

// -----

// expected-error @+1 {{expected '<' after distinct ID}}
module attributes {a.b = distinct[0]} {}

// -----

// expected-error @+1 {{expected '>' to close distinct attribute}}
module attributes {a.b = distinct[0]<1 2>} {}

// -----

// expected-error @+1 {{unknown attribute `nothing` in dialect `arith`}}
module attributes {a.b = #arith.nothing<1>} {}

// -----

// expected-error @+1 {{unexpected text at the end of attribute 'arith.fastmath'}}
module attributes {a.b = #arith<fastmath<fast> slow>} {}

// -----

// expected-error @+2 {{expected FastMathFlags to be one of: none, reassoc, nnan, ninf, nsz, arcp, contract, afn, fast}}
// expected-note @+1 {{failed to parse parameter 'value' of 'arith.fastmath'}}
module attributes {a.b = #arith.fastmath<slow>} {}

// -----

// expected-error @+1 {{invalid attribute name}}
module attributes {a.b = #"a b"<1>} {}

// -----

// expected-error @+1 {{invalid dialect namespace '"a-b"'}}
module attributes {a.b = #a-b.c} {}

// -----

// expected-error @+1 {{expected ','}}
module attributes {a.b = #llvm.vscale_range<minRange = 1>} {}

// -----

// expected-error @+2 {{duplicate or unknown struct parameter name: minRange}}
// expected-note @+1 {{did you mean 'maxRange'?}}
module attributes {a.b = #llvm.vscale_range<minRange = 1, minRange = 2>} {}

// -----

// expected-error @+1 {{failed to verify 'minRange': arbitrary integer attribute}}
module attributes {a.b = #llvm.vscale_range<minRange = "one", maxRange = 2>} {}

// -----

// expected-error @+2 {{expected valid keyword or string}}
// expected-note @+1 {{failed to parse parameter 'value' of 'arith.fastmath'}}
module attributes {a.b = #arith.fastmath<1>} {}
