// Lowering never makes loops that leave a buffer.
// RUN: toy-opt %s --load-dialect=%S/Inputs/Unchecked.td --lower-to-affine --split-input-file --verify-diagnostics

toy.func @short_operand(%a: tensor<4xf64>, %b: tensor<1xf64>) {
  // expected-error @+1 {{operand #1, a 'tensor<1xf64>', must have the shape of the result, a 'tensor<4xf64>'}}
  %0 = "toy.any_sum"(%a, %b) : (tensor<4xf64>, tensor<1xf64>) -> tensor<4xf64>
  toy.return
}

// -----

toy.func @other_result(%a: tensor<2x3xf64>) {
  // expected-error @+1 {{operand #0, a 'tensor<2x3xf64>', must have the shape of the result}}
  %0 = "toy.any_sum"(%a, %a) : (tensor<2x3xf64>, tensor<2x3xf64>) -> tensor<3x2xf64>
  toy.return
}

// -----

toy.func @other_elements(%a: tensor<2xf64>) {
  // expected-error @+1 {{it must have one result, a tensor of 'f64'}}
  %0 = "toy.any_sum"(%a, %a) : (tensor<2xf64>, tensor<2xf64>) -> tensor<2xi8>
  toy.return
}

// -----

toy.func @no_number(%a: tensor<2xf64>) {
  // expected-error @+1 {{its Elementwise pattern must give one 'f64'}}
  %0 = "toy.less"(%a, %a) : (tensor<2xf64>, tensor<2xf64>) -> tensor<2xf64>
  toy.return
}

// -----

toy.func @two_ops(%a: tensor<2xf64>, %b: tensor<2xf64>) {
  %0 = arith.negf %a : tensor<2xf64>
  // expected-error @+1 {{its Elementwise pattern matches more than the one op}}
  %1 = "toy.nested"(%0, %b) : (tensor<2xf64>, tensor<2xf64>) -> tensor<2xf64>
  toy.return
}
