// RUN: toy-opt %s --split-input-file --verify-diagnostics

// expected-error @+1 {{operation being parsed with an unregistered dialect. If this is intended, please use -allow-unregistered-dialect with the MLIR tool used}}
"other.op"() : () -> ()

// -----

// expected-error @+1 {{#"other"<"thing"> : 'none' attribute created with unregistered dialect. If this is intended, please call allowUnregisteredDialects() on the MLIRContext, or use -allow-unregistered-dialect with the MLIR opt tool used}}
module attributes {a.b = #other.thing} {}

// -----

// expected-error @+2 {{custom op 'func' is unknown (tried 'builtin.func' as well)}}
// expected-note @+1 {{write 'func.func' here; 'func' is how older MLIR spelled it}}
func @f()

// -----

// expected-error @+2 {{custom op 'constant' is unknown (tried 'builtin.constant' as well)}}
// expected-note @+1 {{write 'arith.constant' here; 'constant' is how older MLIR spelled it}}
%0 = constant 1 : i32

// -----

// expected-error @+3 {{Dialect `std' not found for custom op 'std.addi'}}
// expected-note @+2 {{write 'arith.addi' here; 'std.addi' is how older MLIR spelled it}}
// expected-note @+1 {{Available dialects: affine, arith, bufferization, builtin, cf, complex, dlti, emitc, func, index, linalg, llvm, math, memref, scf, tensor, toy, ub, vector}}
%0 = std.addi %0, %0 : i32
