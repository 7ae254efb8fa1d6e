// RUN: toy-opt %s --split-input-file --verify-diagnostics --finalize-memref-to-llvm

func.func @f() {
  // expected-error @+1 {{failed to legalize operation 'memref.alloc': the size of 'memref<4xf32, strided<[-1]>>' is not known: its strides and offset must be static, and not negative}}
  %0 = memref.alloc() : memref<4xf32, strided<[-1]>>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{failed to legalize operation 'memref.alloc': the size of 'memref<4611686018427387904xf32>' in bytes does not fit in 63 bits}}
  %0 = memref.alloc() : memref<4611686018427387904xf32>
  return
}

// -----

// expected-error @+1 {{failed to legalize operation 'memref.global': a global must have the identity layout}}
memref.global @g : memref<4xf32, strided<[2]>>

// -----

func.func @f(%b: i1, %m: memref<4xf32>, %i: index) {
  scf.if %b {
    // expected-error @+1 {{failed to legalize operation 'memref.generic_atomic_rmw': it needs a loop of branches, so the op around it must be lowered first}}
    %0 = memref.generic_atomic_rmw %m[%i] : memref<4xf32> {
    ^bb0(%old: f32):
      memref.atomic_yield %old : f32
    }
  }
  return
}

// -----

func.func private @memref.allocate()
func.func @f() {
  // expected-error @+1 {{failed to legalize operation 'memref.alloc': it needs the name '@memref.allocate', which is taken}}
  %0 = memref.alloc() : memref<f32>
  return
}
