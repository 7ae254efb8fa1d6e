// RUN: toy-opt %s --canonicalize | toy-opt | FileCheck %s

// CHECK-LABEL: @transposes(
// CHECK-NEXT: toy.print %arg0
toy.func @transposes(%x: tensor<2x3xf64>) {
  %0 = toy.transpose(%x : tensor<2x3xf64>) to tensor<3x2xf64>
  %1 = toy.transpose(%0 : tensor<3x2xf64>) to tensor<*xf64>
  toy.print %1 : tensor<*xf64>
  toy.return
}

// CHECK-LABEL: @reshapes(
// CHECK-NEXT: toy.return %arg0
toy.func @reshapes(%x: tensor<6xf64>) -> tensor<6xf64> {
  %0 = toy.reshape(%x : tensor<6xf64>) to tensor<2x3xf64>
  %1 = toy.reshape(%0 : tensor<2x3xf64>) to tensor<6xf64>
  toy.return %1 : tensor<6xf64>
}

// One element cannot be reshaped to four, but a scalar can fill them.
// CHECK-LABEL: @fill(
// CHECK-COUNT-2: toy.reshape
toy.func @fill(%x: tensor<1xf64>) -> tensor<4xf64> {
  %0 = toy.reshape(%x : tensor<1xf64>) to tensor<f64>
  %1 = toy.reshape(%0 : tensor<f64>) to tensor<4xf64>
  toy.return %1 : tensor<4xf64>
}

// CHECK-LABEL: @field(
// CHECK-NEXT: toy.constant dense<[1.000000e+00, 2.000000e+00]> : tensor<2xf64> to tensor<*xf64>
toy.func @field() -> tensor<*xf64> {
  %0 = toy.struct_constant [[dense<[1.0, 2.0]> : tensor<2xf64>]] : !toy.struct<!toy.struct<tensor<*xf64>>>
  %1 = toy.struct_access %0[0] : !toy.struct<!toy.struct<tensor<*xf64>>> -> !toy.struct<tensor<*xf64>>
  %2 = toy.struct_access %1[0] : !toy.struct<tensor<*xf64>> -> tensor<*xf64>
  toy.return %2 : tensor<*xf64>
}
