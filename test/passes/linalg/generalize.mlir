// RUN: toy-opt %s --linalg-generalize-named-ops --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: @matvec(
// CHECK-NEXT: linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d1)>, affine_map<(d0, d1) -> (d0)>], iterator_types = ["parallel", "reduction"]} ins(%arg0, %arg1 : {{.*}}) outs(%arg2
// CHECK-COUNT-2: arith.extsi
// CHECK-NEXT: arith.muli
// CHECK-NEXT: arith.addi
func.func @matvec(%a: tensor<2x3xi8>, %x: tensor<3xi8>, %y: tensor<2xi32>) -> tensor<2xi32> {
  %new = linalg.matvec ins(%a, %x : tensor<2x3xi8>, tensor<3xi8>) outs(%y : tensor<2xi32>) -> tensor<2xi32>
  return %new : tensor<2xi32>
}

// CHECK-LABEL: @strided_window(
// CHECK-NEXT: linalg.generic {{.*}} -> (d0, d1 * 2 + d3 * 3, d4)>
func.func @strided_window(%image: memref<1x6x1xf32>, %filter: memref<2x1x1xf32>, %out: memref<1x2x1xf32>) {
  linalg.conv_1d_nwc_wcf {strides = dense<2> : tensor<1xi64>, dilations = dense<3> : tensor<1xi64>}
    ins(%image, %filter : memref<1x6x1xf32>, memref<2x1x1xf32>) outs(%out : memref<1x2x1xf32>)
  return
}
