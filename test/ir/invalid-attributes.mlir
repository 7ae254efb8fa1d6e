// RUN: toy-opt --allow-unregistered-dialect --split-input-file --verify-diagnostics %s

// expected-error @+1 {{integer constant out of range for attribute}}
"demo.op"() {a = 256 : i8} : () -> ()

// -----

// expected-error @+1 {{integer constant out of range for attribute}}
"demo.op"() {a = 128 : si8} : () -> ()

// -----

// expected-error @+1 {{negative integer literal not valid for unsigned integer type}}
"demo.op"() {a = -1 : ui8} : () -> ()

// -----

// expected-error @+1 {{floating point value not valid for specified type}}
"demo.op"() {a = 1.5 : i32} : () -> ()

// -----

// expected-error @+1 {{hexadecimal float constant out of range for type}}
"demo.op"() {a = 0x10000 : f16} : () -> ()

// -----

// expected-error @+1 {{unknown escape in string literal}}
"demo.op"() {a = "\q"} : () -> ()

// -----

// expected-error @+1 {{duplicate key 'k' in dictionary attribute}}
"demo.op"() {a = {k, k}} : () -> ()

// -----

// expected-error @+1 {{expected nested symbol reference identifier}}
"demo.op"() {a = @a::b} : () -> ()

// -----

// expected-error @+1 {{element type bitwidth must be a multiple of 8}}
"demo.op"() {a = array<i7: 1>} : () -> ()

// -----

// expected-error @+1 {{integer constant out of range}}
"demo.op"() {a = array<i8: 300>} : () -> ()

// -----

// expected-error @+1 {{inferred shape of elements literal ([1]) does not match type ([2])}}
"demo.op"() {a = dense<[1]> : tensor<2xi8>} : () -> ()

// -----

// expected-error @+1 {{ranks are not consistent between elements}}
"demo.op"() {a = dense<[[1], 2]> : tensor<2x1xi8>} : () -> ()

// -----

// expected-error @+1 {{elements literal type must have static shape}}
"demo.op"() {a = dense<1> : tensor<?xi8>} : () -> ()

// -----

// expected-error @+1 {{expected integer elements, but parsed floating-point}}
"demo.op"() {a = dense<1.0> : tensor<i8>} : () -> ()

// -----

// expected-error @+1 {{elements hex data size is invalid for provided type}}
"demo.op"() {a = dense<"0x010203"> : tensor<2xi8>} : () -> ()

// -----

// expected-error @+1 {{sparse index #0 is not contained within the value shape}}
"demo.op"() {a = sparse<[[2]], [1]> : tensor<2xi8>} : () -> ()

// -----

// expected-error @+1 {{redefinition of identifier 'i'}}
"demo.op"() {a = affine_map<(i, i) -> (i)>} : () -> ()

// -----

// expected-error @+1 {{at least one of the multiply operands has to be either a constant or symbolic}}
"demo.op"() {a = affine_map<(i) -> (i * i)>} : () -> ()

// -----

// expected-error @+1 {{use of undeclared identifier}}
"demo.op"() {a = affine_map<(i) -> (j)>} : () -> ()

// -----

// expected-error @+1 {{expected '== affine-expr' or '>= affine-expr'}}
"demo.op"() {a = affine_set<(i) : (i > 0)>} : () -> ()

// -----

// expected-error @+1 {{referenced attribute does not match previous definition: 1 : i64}}
"demo.op"() {a = [distinct[0]<1>, distinct[0]<2>]} : () -> ()

// -----

// expected-error @+1 {{expected 'at' in callsite location}}
"demo.op"() {a = loc(callsite("a" "b"))} : () -> ()
