// RUN: toy-opt %s --split-input-file --verify-diagnostics

// expected-error @+1 {{invalid array element type}}
func.func private @f(!llvm.array<2 x void>)

// -----
// expected-error @+1 {{invalid LLVM structure element type: 'index'}}
func.func private @f(!llvm.struct<(struct<(index)>)>)

// -----
// expected-error @+1 {{a structure cannot contain itself}}
func.func private @f(!llvm.struct<"node", (struct<"node">)>)

// -----
// expected-error @+1 {{expected zero or one function result}}
llvm.func @f() -> (i32, i32)

// -----
// expected-error @+1 {{external functions must have 'external' or 'extern_weak' linkage}}
llvm.func internal @f()

// -----
// expected-note @+1 {{when returning from function}}
llvm.func @f(%a: i32) -> i64 {
  // expected-error @+1 {{mismatching result types}}
  llvm.return %a : i32
}

// -----
llvm.func @f(%a: i32) {
  // expected-error @+1 {{incorrect number of operands (0) for callee (expecting: 1)}}
  llvm.call @f() : () -> ()
  llvm.return
}

// -----
llvm.func @printf(!llvm.ptr, ...)
llvm.func @f(%p: !llvm.ptr) {
  // expected-error @+1 {{missing var_callee_type attribute for vararg call}}
  llvm.call @printf(%p) : (!llvm.ptr) -> ()
  llvm.return
}

// -----
llvm.func @f(%s: !llvm.struct<(i32)>) {
  // expected-error @+1 {{position out of bounds: 1}}
  %0 = llvm.extractvalue %s[1] : !llvm.struct<(i32)>
  llvm.return
}

// -----
llvm.func @f(%p: !llvm.ptr, %i: i32) {
  // expected-error @+1 {{expected index 1 indexing a struct to be constant}}
  %0 = llvm.getelementptr %p[0, %i] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.struct<(i32)>
  llvm.return
}

// -----
llvm.func @f(%p: !llvm.ptr) {
  // expected-error @+1 {{expected alignment for atomic access}}
  %0 = llvm.load %p atomic acquire : !llvm.ptr -> i32
  llvm.return
}

// -----
llvm.func @f(%a: f32) {
  // expected-error @+1 {{must have the same number of bits}}
  %0 = llvm.bitcast %a : f32 to i64
  llvm.return
}

// -----
llvm.func @f() {
  // expected-error @+1 {{different number of elements: 4 vs. 3}}
  %0 = llvm.mlir.constant(dense<1> : tensor<3xi8>) : !llvm.array<2 x array<2 x i8>>
  llvm.return
}

// -----
llvm.func @f() {
  // expected-error @+1 {{must reference a global}}
  %0 = llvm.mlir.addressof @missing : !llvm.ptr
  llvm.return
}

// -----
// expected-error @+1 {{initializer region type 'i32' does not match global type 'i64'}}
llvm.mlir.global @g() : i64 {
  %0 = llvm.mlir.zero : i32
  llvm.return %0 : i32
}

// -----
// expected-error @+1 {{attribute 'llvm.data_layout' failed to satisfy constraint: string attribute}}
module attributes {llvm.data_layout = 3} {}
