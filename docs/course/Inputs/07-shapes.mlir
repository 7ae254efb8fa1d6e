toy.func @main() {
  %0 = toy.constant dense<[[-1.0, 2.0]]> : tensor<1x2xf64>
  %1 = toy.abs %0 : tensor<1x2xf64> to tensor<*xf64>
  %2 = toy.transpose(%1 : tensor<*xf64>) to tensor<*xf64>
  toy.print %2 : tensor<*xf64>
  toy.return
}

// -----

toy.func @mismatch(%a: tensor<2xf64>) {
  // expected-error@+1 {{requires the same shape for all operands and results}}
  %0 = toy.abs %a : tensor<2xf64> to tensor<3xf64>
  toy.return
}
