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

// -----

func.func @f(%w: vector<2x[4]xf32>) -> vector<4x[2]xf32> {
  // expected-error @+1 {{failed to legalize operation 'vector.shape_cast': its vectors are scalable, or too large}}
  %0 = vector.shape_cast %w : vector<2x[4]xf32> to vector<4x[2]xf32>
  return %0 : vector<4x[2]xf32>
}

// -----

func.func @f(%x: f32) -> f64 {
  // expected-error @+1 {{failed to legalize operation 'arith.scaling_extf': no pattern converts it}}
  %0 = arith.scaling_extf %x, %x : f32, f32 to f64
  return %0 : f64
}

// -----

func.func @f(%c: complex<i16>) -> i32 {
  // expected-error @+1 {{failed to legalize operation 'complex.bitcast': it needs parts that are floats, and a float or a signless integer}}
  %0 = complex.bitcast %c : complex<i16> to i32
  return %0 : i32
}

// -----

func.func @f(%rows: vector<1000x1000x2xf32>) -> vector<1000x1000x2xf32> {
  // expected-error @+1 {{failed to legalize operation 'arith.addf': its vectors would be taken apart into more than 65536 pieces}}
  %0 = arith.addf %rows, %rows : vector<1000x1000x2xf32>
  return %0 : vector<1000x1000x2xf32>
}
