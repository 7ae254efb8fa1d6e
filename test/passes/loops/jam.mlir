// RUN: toy-opt %s --convert-linalg-to-affine-loops --affine-loop-unroll-jam | FileCheck %s
// RUN: toy-opt %s --convert-linalg-to-affine-loops --affine-super-vectorize --affine-loop-unroll-jam | FileCheck %s --check-prefix=VECTOR
// RUN: toy-opt %s --convert-linalg-to-affine-loops --affine-loop-unroll-jam=unroll-jam-factor=2 | FileCheck %s --check-prefix=TWO

// The copies share the load that they have in common.
// CHECK-LABEL: @product(
// CHECK: affine.for %{{.*}} = 0 to 64 step 4
// CHECK: affine.load %arg0
// CHECK-NOT: affine.load %arg0
// CHECK-COUNT-4: arith.mulf
// VECTOR-LABEL: @product(
// VECTOR-NEXT: affine.for %{{.*}} = 0 to 98 step 2
// VECTOR-COUNT-2: arith.mulf {{.*}} : vector<16xf32>
// VECTOR: affine.for %{{.*}} = 98 to 99
func.func @product(%a: memref<99x64xf32>, %b: memref<64x64xf32>, %c: memref<99x64xf32> {llvm.noalias}) {
  linalg.matmul ins(%a, %b : memref<99x64xf32>, memref<64x64xf32>) outs(%c : memref<99x64xf32>)
  return
}

// CHECK-LABEL: @brief(
// CHECK-NOT: step
// TWO-LABEL: @brief(
// TWO: %[[SUMS:.*]]:2 = affine.for %{{.*}} = 0 to 4 iter_args
// TWO: affine.store %[[SUMS]]#0
// TWO: affine.store %[[SUMS]]#1
func.func @brief(%a: memref<4x4xf32>, %zero: f32) {
  affine.for %i = 0 to 4 {
    %sum = affine.for %j = 0 to 4 iter_args(%partial = %zero) -> f32 {
      %x = affine.load %a[%i, %j] : memref<4x4xf32>
      %next = arith.addf %partial, %x : f32
      affine.yield %next : f32
    }
    affine.store %sum, %a[%i, 0] : memref<4x4xf32>
  }
  return
}

// TWO-LABEL: @triangle(
// TWO-NOT: step
func.func @triangle(%a: memref<8x8xf32>, %x: f32) {
  affine.for %i = 0 to 8 {
    affine.for %j = 0 to affine_map<(i) -> (i)>(%i) {
      affine.store %x, %a[%i, %j] : memref<8x8xf32>
    }
  }
  return
}
