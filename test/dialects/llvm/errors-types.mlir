// RUN: toy-opt %s --split-input-file --verify-diagnostics

// expected-error @+1 {{expected a length and an element type}}
llvm.func @f(!llvm.array<? x i8>)

// -----

// expected-error @+1 {{invalid array element type: '!llvm.void'}}
llvm.func @f(!llvm.array<2 x void>)

// -----

// expected-error @+1 {{invalid LLVM structure element type: 'index'}}
llvm.func @f(!llvm.struct<(index)>)

// -----

// expected-error @+1 {{only identified structs can be opaque}}
llvm.func @f(!llvm.struct<opaque>)

// -----

// expected-error @+1 {{a structure cannot contain itself: use a pointer}}
llvm.func @f(!llvm.struct<"node", (struct<"node">)>)

// -----

// expected-error @+1 {{nothing may follow '...'}}
func.func private @f(!llvm.func<void (..., i32)>)

// -----

// expected-error @+1 {{invalid function result type: 'index'}}
func.func private @f(!llvm.func<index ()>)

// -----

// expected-error @+1 {{custom op 'llvm.func' failed to construct function type: invalid function argument type: 'index'}}
llvm.func @f(index)

// -----

func.func @f(%i: index) {
  // expected-error @+1 {{'llvm.freeze' op operand #0 must be LLVM dialect-compatible type, but got 'index'}}
  %0 = llvm.freeze %i : index
  return
}

// -----

func.func @f(%p: !llvm.ptr) {
  // expected-error @+1 {{'llvm.load' op result #0 must be LLVM type with size, but got '!llvm.void'}}
  %0 = llvm.load %p : !llvm.ptr -> !llvm.void
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @+1 {{'llvm.add' op operand #0 must be signless integer or LLVM dialect-compatible vector of signless integer, but got 'f32'}}
  %0 = llvm.add %x, %x : f32
  return
}

// -----

func.func @f(%k: i32) {
  // expected-error @+1 {{'llvm.zext' op input and output must be scalars, or vectors of the same shape}}
  %0 = llvm.zext %k : i32 to vector<2xi64>
  return
}

// -----

func.func @f(%l: i64) {
  // expected-error @+1 {{integer width of the output type is smaller or equal to the integer width of the input type}}
  %0 = llvm.sext %l : i64 to i32
  return
}

// -----

func.func @f(%d: f64) {
  // expected-error @+1 {{float width of the output type is smaller or equal to the float width of the input type}}
  %0 = llvm.fpext %d : f64 to f32
  return
}

// -----

func.func @f(%k: i32) {
  // expected-error @+1 {{'llvm.trunc' op the output type must be narrower than the input type}}
  %0 = llvm.trunc %k : i32 to i64
  return
}

// -----

func.func @f(%k: i32) {
  // expected-error @+1 {{'llvm.bitcast' op input and output must have the same number of bits}}
  %0 = llvm.bitcast %k : i32 to f64
  return
}

// -----

func.func @f(%p: !llvm.ptr) {
  // expected-error @+1 {{'llvm.bitcast' op cannot cast pointers of different address spaces, use 'llvm.addrspacecast' instead}}
  %0 = llvm.bitcast %p : !llvm.ptr to !llvm.ptr<1>
  return
}

// -----

func.func @f(%p: !llvm.ptr) {
  // expected-error @+1 {{'llvm.bitcast' op can only cast pointers from and to pointers}}
  %0 = llvm.bitcast %p : !llvm.ptr to i64
  return
}
