func.func @right(%a: tensor<2xf64>) {
  %0 = "toy.repeat"(%a) {count = 3 : i64} : (tensor<2xf64>) -> tensor<6xf64>
  return
}

// -----

func.func @integers(%a: tensor<2xi32>) {
  // expected-error@+1 {{operand #0 must be tensor of 64-bit float values}}
  %0 = "toy.repeat"(%a) {count = 3 : i64} : (tensor<2xi32>) -> tensor<6xf64>
  return
}

// -----

func.func @fraction(%a: tensor<2xf64>) {
  // expected-error@+1 {{attribute 'count' failed to satisfy constraint}}
  %0 = "toy.repeat"(%a) {count = 1.5 : f64} : (tensor<2xf64>) -> tensor<3xf64>
  return
}
