toy.func @main() {
  %a0 = toy.constant dense<[[2.0, 3.0]]> : tensor<1x2xf64>
  %b0 = toy.constant dense<[[10.0, 20.0]]> : tensor<1x2xf64>
  %0 = toy.generic_call @twist(%a0, %b0) : (tensor<1x2xf64>, tensor<1x2xf64>) -> tensor<*xf64>
  toy.print %0 : tensor<*xf64>
  %a1 = toy.constant dense<[[4.0], [5.0]]> : tensor<2x1xf64>
  %b1 = toy.constant dense<[[1.0], [2.0]]> : tensor<2x1xf64>
  %1 = toy.generic_call @twist(%a1, %b1) : (tensor<2x1xf64>, tensor<2x1xf64>) -> tensor<*xf64>
  toy.print %1 : tensor<*xf64>
  toy.return
}
