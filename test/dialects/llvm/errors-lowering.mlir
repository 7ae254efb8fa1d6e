// RUN: toy-opt %s --split-input-file --verify-diagnostics --lower-to-llvm --allow-unregistered-dialect

// expected-error @+1 {{failed to legalize operation 'func.func': a variadic function cannot have a C interface}}
func.func private @g(i32) attributes {func.varargs = true, llvm.emit_c_interface}

// -----

// expected-note @+1 {{by this symbol}}
func.func private @_mlir_ciface_g()
// expected-error @+1 {{failed to legalize operation 'func.func': the name of its C interface is taken}}
func.func private @g() attributes {llvm.emit_c_interface}

// -----

// expected-error @+1 {{failed to legalize operation 'func.func': its 'llvm.linkage' is not a linkage attribute}}
func.func private @g() attributes {llvm.linkage = "weak"}

// -----

func.func @f(%k: i32) -> f32 {
  // expected-error @+1 {{'builtin.unrealized_conversion_cast' op cannot be lowered: it converts between types that differ in the llvm dialect too}}
  %0 = builtin.unrealized_conversion_cast %k : i32 to f32
  return %0 : f32
}

// -----

// expected-error @+1 {{failed to legalize operation 'func.func': the type '!emitc.size_t' cannot be converted}}
func.func private @g(!emitc.size_t)

// -----

// expected-error @+1 {{failed to legalize operation 'func.func': the type 'memref<4xmemref<4xf32, "far">>' cannot be converted: LLVM has no type for its elements}}
func.func private @g(memref<4xmemref<4xf32, "far">>)
