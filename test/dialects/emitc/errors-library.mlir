// RUN: toy-opt %s --split-input-file --verify-diagnostics --convert-math-to-emitc

func.func @sinf(%x: f32) -> f32 {
  // expected-error @+1 {{this needs 'sinf' of the C library, which the module's own 'sinf' would replace}}
  %0 = math.sin %x : f32
  return %0 : f32
}
