// The body of an atomic update is left alone, since C's casts and calls may have effects.
// RUN: toy-opt %s --convert-arith-to-emitc | FileCheck %s
// RUN: toy-opt %s --convert-math-to-emitc | FileCheck %s
// RUN: toy-opt %s --convert-scf-to-emitc | FileCheck %s

// CHECK: memref.generic_atomic_rmw
// CHECK-NOT: emitc
// CHECK: memref.atomic_yield
func.func @update(%buffer: memref<f32>, %n: i32, %c: i1) {
  %old = memref.generic_atomic_rmw %buffer[] : memref<f32> {
  ^bb0(%x: f32):
    %m = arith.ceildivsi %n, %n : i32
    %f = arith.sitofp %m : i32 to f32
    %e = math.exp %x : f32
    %y = scf.if %c -> f32 { scf.yield %e : f32 } else { scf.yield %f : f32 }
    memref.atomic_yield %y : f32
  }
  return
}
