// RUN: toy-opt --allow-unregistered-dialect --split-input-file --verify-diagnostics %s

// expected-error @+1 {{integer bitwidth is limited to 16777215 bits}}
"demo.op"() {a = i16777216} : () -> ()

// -----

// expected-error @+1 {{invalid element type for complex}}
"demo.op"() {a = complex<index>} : () -> ()

// -----

// expected-error @+1 {{vector types must have positive constant sizes but got 2, 0}}
"demo.op"() {a = vector<2x0xf32>} : () -> ()

// -----

// expected-error @+1 {{missing ']' closing scalable dimension}}
"demo.op"() {a = vector<[4xf32>} : () -> ()

// -----

// expected-error @+1 {{failed to verify 'elementType'}}
"demo.op"() {a = vector<2xnone>} : () -> ()

// -----

// expected-error @+1 {{expected 'x' in dimension list}}
"demo.op"() {a = tensor<2f32>} : () -> ()

// -----

// expected-error @+1 {{invalid tensor element type}}
"demo.op"() {a = tensor<2xtuple<>>} : () -> ()

// -----

// expected-error @+1 {{cannot apply encoding to unranked tensor}}
"demo.op"() {a = tensor<*xf32, 1>} : () -> ()

// -----

// expected-error @+1 {{invalid dimension}}
"demo.op"() {a = tensor<9223372036854775808xf32>} : () -> ()

// -----

// expected-error @+1 {{invalid memref element type}}
"demo.op"() {a = memref<2x!demo.t>} : () -> ()

// -----

// expected-error @+1 {{multiple memory spaces specified in memref type}}
"demo.op"() {a = memref<2xf32, 1, 2>} : () -> ()

// -----

// expected-error @+1 {{unsupported memory space Attribute}}
"demo.op"() {a = memref<2xf32, 1.0>} : () -> ()

// -----

// expected-error @+1 {{expected the number of strides to match the rank}}
"demo.op"() {a = memref<2xf32, strided<[1, 1]>>} : () -> ()

// -----

// expected-error @+1 {{memref layout mismatch between rank and affine map: 1 != 2}}
"demo.op"() {a = memref<2xf32, affine_map<(i, j) -> (i)>>} : () -> ()

// -----

// expected-error @+1 {{expected '->' in function type}}
"demo.op"() {a = (i1) i1} : () -> ()

// -----

// expected-error @+1 {{unbalanced '(' character in pretty dialect name}}
"demo.op"() {a = !demo.t<(>} : () -> ()
