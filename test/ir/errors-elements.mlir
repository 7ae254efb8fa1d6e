// RUN: toy-opt %s --split-input-file --verify-diagnostics

// expected-error @+1 {{expected '<' after 'dense'}}
module attributes {a.b = dense[1]} {}

// -----

// expected-error @+1 {{elements literal must be a shaped type}}
module attributes {a.b = dense<1> : i32} {}

// -----

// expected-error @+1 {{tensor literal is invalid; ranks are not consistent between elements}}
module attributes {a.b = dense<[[1], 2]> : tensor<2x1xi8>} {}

// -----

// expected-error @+1 {{expected integer or floating point literal}}
module attributes {a.b = dense<-true> : tensor<i1>} {}

// -----

// expected-error @+1 {{expected ',' between complex elements}}
module attributes {a.b = dense<(1 2)> : tensor<complex<i8>>} {}

// -----

// expected-error @+1 {{expected ')' after complex elements}}
module attributes {a.b = dense<(1, 2, 3)> : tensor<complex<i8>>} {}

// -----

// expected-error @+1 {{expected element literal of primitive type}}
module attributes {a.b = dense<one> : tensor<i8>} {}

// -----

// expected-error @+1 {{parsed zero elements, but type ('tensor<2xi8>') expected at least 1}}
module attributes {a.b = dense<> : tensor<2xi8>} {}

// -----

// expected-error @+1 {{parsed 1 elements, but type ('complex<i8>') expected 2 elements}}
module attributes {a.b = dense<1> : tensor<complex<i8>>} {}

// -----

// expected-error @+1 {{parsed 2 elements, but type ('tensor<2xcomplex<i8>>') expected 4 elements}}
module attributes {a.b = dense<[1, 2]> : tensor<2xcomplex<i8>>} {}

// -----

// expected-error @+1 {{expected string token, got 1}}
module attributes {a.b = dense<-1> : tensor<!emitc.size_t>} {}

// -----

// expected-error @+1 {{expected string containing hex digits starting with `0x`}}
module attributes {a.b = dense<"12"> : tensor<i8>} {}

// -----

// expected-error @+1 {{elements hex data size is invalid for provided type: 'tensor<2xi8>'}}
module attributes {a.b = dense<"0x010203"> : tensor<2xi8>} {}

// -----

// expected-error @+1 {{expected unsigned integer elements, but parsed negative value}}
module attributes {a.b = dense<-1> : tensor<ui8>} {}

// -----

// expected-error @+1 {{integer constant out of range for type}}
module attributes {a.b = dense<256> : tensor<i8>} {}

// -----

// expected-error @+1 {{expected i1 type for 'true' or 'false' values}}
module attributes {a.b = dense<true> : tensor<i8>} {}

// -----

// expected-error @+1 {{integer constant out of range for type}}
module attributes {a.b = dense<["one"]> : tensor<1xi8>} {}

// -----

// expected-error @+1 {{expected floating point literal}}
module attributes {a.b = dense<true> : tensor<f32>} {}

// -----

// expected-error @+1 {{Expected '<' after 'sparse'}}
module attributes {a.b = sparse[1]} {}

// -----

// expected-error @+1 {{expected integer elements, but parsed a string}}
module attributes {a.b = sparse<"0x00", 1> : tensor<2xi8>} {}

// -----

// expected-error @+1 {{expected 1-d tensor for sparse element values}}
module attributes {a.b = sparse<[[0]], [[1]]> : tensor<2xi8>} {}

// -----

// expected-error @+1 {{expected shape ([2]); inferred shape of indices literal ([2, 1]); inferred shape of values literal ([3])}}
module attributes {a.b = sparse<[[0], [1]], [1, 2, 3]> : tensor<2xi8>} {}

// -----

// expected-error @+1 {{sparse index #0 is not contained within the value shape, with index=[2], and type='tensor<2xi8>'}}
module attributes {a.b = sparse<[[2]], [1]> : tensor<2xi8>} {}

// -----

// expected-error @+1 {{expected '<' after 'dense_resource'}}
module attributes {a.b = dense_resource[blob]} {}

// -----

// expected-error @+1 {{expected identifier key for 'resource' entry}}
module attributes {a.b = dense_resource<1> : tensor<i8>} {}

// -----

// expected-error @+1 {{`dense_resource` expected a shaped type}}
module attributes {a.b = dense_resource<blob> : i8} {}
