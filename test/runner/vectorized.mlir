// A NaN keeps its bits whether or not its loop is vectorized.
// REQUIRES: jit
// RUN: toy-runner %s --entry-point-result=i32 | FileCheck %s --match-full-lines
// RUN: toy-runner %s --entry-point-result=i32 -O3 | FileCheck %s --match-full-lines

// CHECK: 2143289349
func.func @main() -> i32 {
  %nan = arith.constant 0x7FC00005 : f32
  %zero = arith.constant 0.0 : f32
  %a = memref.alloc() : memref<32xf32>
  linalg.fill ins(%nan : f32) outs(%a : memref<32xf32>)
  affine.for %i = 0 to 32 {
    %x = affine.load %a[%i] : memref<32xf32>
    %y = arith.maximumf %x, %zero : f32
    affine.store %y, %a[%i] : memref<32xf32>
  }
  %x = affine.load %a[5] : memref<32xf32>
  %bits = arith.bitcast %x : f32 to i32
  return %bits : i32
}
