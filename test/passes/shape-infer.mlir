// RUN: toy-opt %s --split-input-file --verify-diagnostics --toy-shape-inference | FileCheck %s

// CHECK: toy.transpose({{.*}}) to tensor<3x2xf64>
// CHECK: toy.matmul {{.*}} -> tensor<2x2xf64>
// CHECK: toy.or {{.*}} : tensor<2x2xf64>
toy.func @known(%x: tensor<2x3xf64>) {
  %0 = toy.transpose(%x : tensor<2x3xf64>) to tensor<*xf64>
  %1 = toy.matmul %x, %0 : (tensor<2x3xf64>, tensor<*xf64>) -> tensor<*xf64>
  %2 = toy.or %1, %1 : tensor<*xf64>
  toy.return
}

// -----

// expected-note @below {{the operand is defined here}}
toy.func @generic(%x: tensor<*xf64>) {
  // expected-error @below {{because the shape of operand #0 is unknown}}
  %0 = toy.add %x, %x : tensor<*xf64>
  toy.return
}
