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
