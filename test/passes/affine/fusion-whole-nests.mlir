// RUN: toy-opt %s --convert-linalg-to-affine-loops --affine-loop-fusion=whole-nests | FileCheck %s

// The two fills merge, but the product shares no loop with them.
// CHECK: affine.for
// CHECK-NEXT: affine.for
// CHECK-NEXT: affine.store
// CHECK-NEXT: affine.store
// CHECK-NEXT: }
// CHECK-NEXT: }
// CHECK-NEXT: affine.for
func.func @product(%a: memref<8x8xf32>, %c: memref<8x8xf32> {llvm.noalias}, %x: f32) {
  linalg.fill ins(%x : f32) outs(%c : memref<8x8xf32>)
  linalg.fill ins(%x : f32) outs(%c : memref<8x8xf32>)
  linalg.matmul ins(%a, %a : memref<8x8xf32>, memref<8x8xf32>) outs(%c : memref<8x8xf32>)
  return
}
