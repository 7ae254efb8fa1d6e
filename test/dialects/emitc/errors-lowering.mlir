// RUN: toy-opt %s --split-input-file --verify-diagnostics --lower-to-emitc

func.func @f(%d: f64) -> f32 {
  // expected-error @+1 {{failed to legalize operation 'arith.truncf': a C cast cannot choose how it rounds}}
  %0 = arith.truncf %d upward : f64 to f32
  return %0 : f32
}

// -----

// expected-error @+1 {{failed to legalize operation 'func.func': C cannot say 'llvm.zeroext' of a function that links with others}}
func.func private @g(i8 {llvm.zeroext})
func.func @f(%c: i8) {
  call @g(%c) : (i8) -> ()
  return
}

// -----

// expected-error @+1 {{failed to legalize operation 'memref.global': its initial value has no dense data}}
memref.global @g : memref<2xf32> = dense_resource<absent>

// -----

func.func @f(%a: memref<?xf32>, %b: memref<?xf32>) {
  // expected-error @+1 {{failed to legalize operation 'memref.copy': a pointer does not tell how much to copy}}
  memref.copy %a, %b : memref<?xf32> to memref<?xf32>
  return
}

// -----

func.func @f(%k: i32) -> f32 {
  // expected-error @+1 {{'builtin.unrealized_conversion_cast' op cannot be lowered: it converts between types that differ in C too}}
  %0 = builtin.unrealized_conversion_cast %k : i32 to f32
  return %0 : f32
}

// -----

func.func @f(%s: memref<4xf32, strided<[?]>>) -> memref<?xf32, strided<[?]>> {
  // expected-error @+1 {{failed to legalize operation 'memref.cast': its result has no static shape}}
  %0 = memref.cast %s : memref<4xf32, strided<[?]>> to memref<?xf32, strided<[?]>>
  return %0 : memref<?xf32, strided<[?]>>
}

// -----

func.func @f(%d: memref<?xf32>, %s: memref<4xf32, strided<[?]>>) -> f32 {
  // expected-error @+1 {{failed to legalize operation 'memref.extract_strided_metadata': a pointer does not tell its sizes}}
  %1:4 = memref.extract_strided_metadata %d : memref<?xf32> -> memref<f32>, index, index, index
  %0 = memref.load %s[%1#2] : memref<4xf32, strided<[?]>>
  return %0 : f32
}

// -----

func.func @f(%i: index, %n: index, %a: !emitc.array<2xi32>) {
  // expected-error @+1 {{failed to legalize operation 'scf.while': a C variable cannot be assigned a '!emitc.array<2xi32>'}}
  %0 = scf.for %j = %i to %n step %n iter_args(%c = %a) -> !emitc.array<2xi32> {
    %1 = emitc.literal "next" : !emitc.array<2xi32>
    scf.yield %1 : !emitc.array<2xi32>
  }
  emitc.call_opaque "g"(%0) : (!emitc.array<2xi32>) -> ()
  return
}

// -----

// expected-error @+1 {{failed to legalize operation 'func.func': C cannot pass a '!emitc.lvalue<i32>'}}
func.func private @g(!emitc.lvalue<i32>)
func.func @f() {
  %0 = "emitc.variable"() <{value = 0 : i32}> : () -> !emitc.lvalue<i32>
  call @g(%0) : (!emitc.lvalue<i32>) -> ()
  return
}

// -----

func.func @f(%i: index, %n: index, %m: memref<4xf32>) {
  %0 = scf.for %j = %i to %n step %n iter_args(%last = %m) -> memref<4xf32> {
    // expected-error @+1 {{this buffer may outlive its iteration, which a C array cannot; use memref.alloc}}
    %1 = memref.alloca() : memref<4xf32>
    memref.copy %last, %1 : memref<4xf32> to memref<4xf32>
    scf.yield %1 : memref<4xf32>
  }
  memref.copy %0, %m : memref<4xf32> to memref<4xf32>
  return
}

// -----

// expected-error @+1 {{C cannot say 'func.varargs' of a function that links with others}}
func.func private @log_all(i32) attributes {func.varargs = true}
func.func @f(%n: i32) {
  call @log_all(%n) : (i32) -> ()
  return
}
