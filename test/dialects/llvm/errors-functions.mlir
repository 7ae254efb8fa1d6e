// RUN: toy-opt %s --split-input-file --verify-diagnostics

// expected-error @+1 {{custom op 'llvm.func' expected zero or one function result}}
llvm.func @f() -> (i32, i32)

// -----

// expected-error @+1 {{custom op 'llvm.func' variadic arguments must be in the end of the argument list}}
llvm.func @f(..., i32)

// -----

// expected-error @+1 {{'llvm.func' op functions cannot have 'common' linkage}}
llvm.func common @f()

// -----

// expected-error @+1 {{'llvm.func' op external functions must have 'external' or 'extern_weak' linkage}}
llvm.func internal @f()

// -----

// expected-error @+1 {{no_inline and always_inline attributes are incompatible}}
llvm.func @f() attributes {no_inline, always_inline} {
  llvm.return
}

// -----

// expected-error @+1 {{'llvm.func' op with optimize_none must also be no_inline}}
llvm.func @f() attributes {optimize_none} {
  llvm.return
}

// -----

// expected-error @+1 {{'llvm.func' op expects argument attribute array to have the same number of elements as the number of function arguments, got 1, but expected 0}}
llvm.func @f() attributes {arg_attrs = [{}]}

// -----

// expected-error @+1 {{'llvm.func' op needs integers of 32 bits in 'vscale_range'}}
llvm.func @f() attributes {vscale_range = #llvm.vscale_range<minRange = 1, maxRange = 4294967296>}

// -----

// expected-error @+1 {{'llvm.func' op entry block must have 1 arguments to match function signature}}
"llvm.func"() <{sym_name = "f", function_type = !llvm.func<void (i32)>}> ({
  llvm.return
}) : () -> ()

// -----

// expected-error @+1 {{'llvm.func' op type of entry block argument #0('f32') must match the type of the corresponding argument in function signature('i32')}}
"llvm.func"() <{sym_name = "f", function_type = !llvm.func<void (i32)>}> ({
^bb0(%x: f32):
  llvm.return
}) : () -> ()

// -----

// expected-note @+1 {{when returning from function}}
llvm.func @f(%k: i32) {
  // expected-error @+1 {{'llvm.return' op expected no operands}}
  llvm.return %k : i32
}

// -----

// expected-note @+1 {{when returning from function}}
llvm.func @f() -> i32 {
  // expected-error @+1 {{'llvm.return' op expected 1 operand}}
  llvm.return
}

// -----

// expected-note @+1 {{when returning from function}}
llvm.func @f(%x: f32) -> i32 {
  // expected-error @+1 {{'llvm.return' op mismatching result types}}
  llvm.return %x : f32
}

// -----

func.func @f() {
  // expected-error @+1 {{'llvm.call' op 'nowhere' does not reference a symbol in the current scope}}
  llvm.call @nowhere() : () -> ()
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{'llvm.call' op 'f' does not reference a valid LLVM function or IFunc}}
  llvm.call @f() : () -> ()
  return
}

// -----

func.func @f(%k: i32) {
  // expected-error @+1 {{'llvm.call' op indirect call expects a pointer as callee: 'i32'}}
  llvm.call %k() : i32, () -> ()
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{'llvm.call' op must have either a `callee` attribute or at least an operand}}
  "llvm.call"() <{op_bundle_sizes = array<i32>}> : () -> ()
  return
}

// -----

func.func @f(%p: !llvm.ptr) {
  // expected-error @+1 {{'llvm.call' op expected var_callee_type to be a variadic function type}}
  llvm.call %p() vararg(!llvm.func<void ()>) : !llvm.ptr, () -> ()
  return
}

// -----

func.func @f(%p: !llvm.ptr) {
  // expected-error @+1 {{'llvm.call' op incorrect number of operands (0) for varargs callee (expecting at least: 1)}}
  llvm.call %p() vararg(!llvm.func<void (i32, ...)>) : !llvm.ptr, () -> ()
  return
}

// -----

llvm.func @g(i32)
// expected-error @+1 {{'llvm.call' op incorrect number of operands (0) for callee (expecting: 1)}}
llvm.call @g() : () -> ()

// -----

llvm.func @g(...)
// expected-error @+1 {{'llvm.call' op missing var_callee_type attribute for vararg call}}
llvm.call @g() : () -> ()

// -----

llvm.func @g(i32)
%0 = llvm.mlir.zero : f32
// expected-error @+1 {{'llvm.call' op operand type mismatch for operand 0: 'f32' != 'i32'}}
llvm.call @g(%0) : (f32) -> ()

// -----

llvm.func @g() -> i32
// expected-error @+1 {{'llvm.call' op expected function call to produce a value}}
llvm.call @g() : () -> ()

// -----

llvm.func @g()
// expected-error @+1 {{'llvm.call' op calling function with void result must not produce values}}
%0 = llvm.call @g() : () -> i32

// -----

llvm.func @g() -> i32
// expected-error @+1 {{'llvm.call' op result type mismatch: 'f32' != 'i32'}}
%0 = llvm.call @g() : () -> f32

// -----

func.func @f(%p: !llvm.ptr) {
  // expected-error @+1 {{operand bundle tag must be a StringAttr}}
  "llvm.call"(%p) <{operandSegmentSizes = array<i32: 1, 0>, op_bundle_sizes = array<i32: 0>, op_bundle_tags = [1]}> : (!llvm.ptr) -> ()
  return
}

// -----

func.func @f(%p: !llvm.ptr) {
  // expected-error @+1 {{expected 1 operand bundle tags, but actually got 0}}
  "llvm.call"(%p) <{operandSegmentSizes = array<i32: 1, 0>, op_bundle_sizes = array<i32: 0>}> : (!llvm.ptr) -> ()
  return
}

// -----

func.func @f(%b: i1) {
  // expected-error @+1 {{expects number of branch weights to match number of successors: 1 vs 2}}
  llvm.cond_br %b weights([1]), ^next, ^next
^next:
  return
}

// -----

func.func @f(%k: i32) {
  // expected-error @+1 {{'llvm.switch' op expects number of case values to match number of case destinations}}
  "llvm.switch"(%k)[^next, ^next] <{case_operand_segments = array<i32: 0>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
^next:
  return
}

// -----

func.func @f(%k: i32) {
  // expected-error @+1 {{expects case value type to match condition value type}}
  "llvm.switch"(%k)[^next, ^next] <{case_values = dense<1> : vector<1xi8>, case_operand_segments = array<i32: 0>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
^next:
  return
}
