toy.func @main() {
  %0 = toy.constant dense<1.0> : tensor<2xf64>
  %1 = toy.transpose(%0 : tensor<2xf64>) to tensor<*xf64>
  %2 = toy.generic_call @main2(%1) : (tensor<*xf64>) -> tensor<*xf64>
  toy.print %2 : tensor<*xf64>
  toy.return
}
toy.func @main2(%a: tensor<*xf64>) -> tensor<*xf64> {
  toy.return %a : tensor<*xf64>
}
