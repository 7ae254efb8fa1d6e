// RUN: toy-opt %s --affine-loop-interchange | FileCheck %s

// The reductions keep their order.
// CHECK-LABEL: @contraction(
// CHECK: affine.for %{{.*}} = 0 to 5
// CHECK-NEXT: affine.for %{{.*}} = 0 to 7
// CHECK-NEXT: affine.for %{{.*}} = 0 to 2
// CHECK-NEXT: affine.for %{{.*}} = 0 to 3
func.func @contraction(%a: memref<5x3x2xf32>, %b: memref<3x2x7xf32>, %c: memref<5x7xf32> {llvm.noalias}) {
  affine.for %k = 0 to 2 {
    affine.for %j = 0 to 7 {
      affine.for %l = 0 to 3 {
        affine.for %i = 0 to 5 {
          %x = affine.load %a[%i, %l, %k] : memref<5x3x2xf32>
          %y = affine.load %b[%l, %k, %j] : memref<3x2x7xf32>
          %z = affine.load %c[%i, %j] : memref<5x7xf32>
          %product = arith.mulf %x, %y : f32
          %sum = arith.addf %z, %product : f32
          affine.store %sum, %c[%i, %j] : memref<5x7xf32>
        }
      }
    }
  }
  return
}

// CHECK-LABEL: @by_columns(
// CHECK-NEXT: affine.for %{{.*}} = 0 to 5
// CHECK-NEXT: affine.for %{{.*}} = 0 to 7
func.func @by_columns(%a: memref<5x7xf32>, %x: f32) {
  affine.for %j = 0 to 7 {
    affine.for %i = 0 to 5 {
      affine.store %x, %a[%i, %j] : memref<5x7xf32>
    }
  }
  return
}

// CHECK-LABEL: @diagonal_dependence(
// CHECK-NEXT: affine.for %{{.*}} = 1 to 7
func.func @diagonal_dependence(%a: memref<6x7xf32>) {
  affine.for %j = 1 to 7 {
    affine.for %i = 0 to 5 {
      %x = affine.load %a[%i + 1, %j - 1] : memref<6x7xf32>
      affine.store %x, %a[%i, %j] : memref<6x7xf32>
    }
  }
  return
}
