// RUN: toy-opt %s --split-input-file --verify-diagnostics

// expected-error @+1 {{invalid integer width}}
func.func private @f(i99999999999999999999)

// -----

// expected-error @+1 {{expected '<' in complex type}}
func.func private @f(complex(f32))

// -----

// expected-error @+1 {{expected '>' in complex type}}
func.func private @f(complex<f32, f32>)

// -----

// expected-error @+1 {{expected '<' in tuple type}}
func.func private @f(tuple(f32))

// -----

// expected-error @+1 {{expected '>' in tuple type}}
func.func private @f(tuple<f32 f32>)

// -----

// expected-error @+1 {{expected '<' in vector type}}
func.func private @f(vector(4xf32))

// -----

// expected-error @+1 {{expected '>' in vector type}}
func.func private @f(vector<4xf32, 1>)

// -----

// expected-error @+1 {{failed to verify 'elementType': VectorElementTypeInterface instance}}
func.func private @f(vector<4xtuple<>>)

// -----

// expected-error @+1 {{expected '<' in tensor type}}
func.func private @f(tensor(4xf32))

// -----

// expected-error @+1 {{expected '>' in tensor type}}
func.func private @f(tensor<4xf32 1>)

// -----

// expected-error @+1 {{expected '<' in memref type}}
func.func private @f(memref(4xf32))

// -----

// expected-error @+1 {{expected ',' or '>' in memref type}}
func.func private @f(memref<4xf32 1>)

// -----

// expected-error @+1 {{expected list element}}
func.func private @f(memref<4xf32,>)

// -----

// expected-error @+1 {{cannot have affine map for unranked memref type}}
func.func private @f(memref<*xf32, affine_map<() -> ()>>)

// -----

// expected-error @+1 {{expected memory space to be last in memref type}}
func.func private @f(memref<4xf32, 1, strided<[1]>>)

// -----

// expected-error @+2 {{expected attribute value}}
// expected-note @+1 {{a strided layout is now written 'strided<[4, 1], offset: ?>'}}
func.func private @f(memref<4xf32, offset: 0, strides: [1]>)

// -----

// expected-error @+1 {{unknown  type `nothing` in dialect `llvm`}}
func.func private @f(!llvm.nothing)

// -----

// expected-error @+1 {{unexpected text at the end of type 'llvm.ptr'}}
func.func private @f(!llvm<ptr to>)

// -----

// expected-error @+1 {{`!"other"<"thing">` type created with unregistered dialect. If this is intended, please call allowUnregisteredDialects() on the MLIRContext, or use -allow-unregistered-dialect with the MLIR opt tool used}}
func.func private @f(!other.thing)

// -----

// expected-error @+1 {{undefined symbol alias id '$'}}
func.func private @f(!$)

// -----

// expected-error @+2 {{expected non-function type}}
// expected-note @+1 {{a type alias is now written without 'type', as in '!name = i32'}}
!number = type i32

// -----

// expected-error @+1 {{expected '=' in type alias definition}}
!number i32

// -----

// expected-error @+1 {{expected '=' in attribute alias definition}}
#number 1

// -----

// expected-error @+1 {{invalid dimension}}
func.func private @f(vector<9223372036854775808xi8>)

// -----

// expected-error @+1 {{invalid dimension}}
func.func private @f(vector<[?]xi8>)
