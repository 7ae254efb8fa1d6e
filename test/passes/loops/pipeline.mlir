// RUN: toy-opt %s --optimize --optimize-loops | FileCheck %s

// The steps fuse, and update one buffer in place.
// CHECK-LABEL: @steps(
// CHECK: affine.for %{{.*}} = 0 to 100 {
// CHECK-NEXT: affine.for %{{.*}} = 0 to 64 step
// CHECK-NOT: memref.{{alloc|copy}}
// CHECK: math.absf {{.*}} : vector
// CHECK-NOT: memref.{{alloc|copy}}
// CHECK: return
func.func @steps(%a: tensor<64xf32>) -> tensor<64xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c100 = arith.constant 100 : index
  %last = scf.for %time = %c0 to %c100 step %c1 iter_args(%x = %a) -> tensor<64xf32> {
    %empty = tensor.empty() : tensor<64xf32>
    %product = linalg.mul ins(%x, %a : tensor<64xf32>, tensor<64xf32>) outs(%empty : tensor<64xf32>) -> tensor<64xf32>
    %next = math.absf %product : tensor<64xf32>
    scf.yield %next : tensor<64xf32>
  }
  return %last : tensor<64xf32>
}

// CHECK-LABEL: @product(
// CHECK: memref.alloc() {{.*}} : memref<200x16xf32>
// CHECK: affine.for %{{.*}} = 0 to 200 iter_args({{.*}}) -> (vector<16xf32>, vector<16xf32>)
// CHECK-NOT: store
// CHECK: affine.yield
func.func @product(%a: tensor<200x200xf32>, %c: tensor<200x200xf32>) -> tensor<200x200xf32> {
  %r = linalg.matmul ins(%a, %a : tensor<200x200xf32>, tensor<200x200xf32>) outs(%c : tensor<200x200xf32>) -> tensor<200x200xf32>
  return %r : tensor<200x200xf32>
}
