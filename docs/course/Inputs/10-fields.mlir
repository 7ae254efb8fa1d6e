toy.func @main() {
  %0 = toy.struct_constant [dense<2.0> : tensor<1x1xf64>,
                            [dense<3.0> : tensor<1x1xf64>, dense<5.0> : tensor<1x1xf64>]] : !weighted
  %1 = toy.generic_call @weigh(%0) : (!weighted) -> tensor<*xf64>
  toy.print %1 : tensor<*xf64>
  %2 = toy.struct_constant [dense<10.0> : tensor<1x1xf64>,
                            [dense<7.0> : tensor<1x1xf64>, dense<4.0> : tensor<1x1xf64>]] : !weighted
  %3 = toy.generic_call @weigh(%2) : (!weighted) -> tensor<*xf64>
  toy.print %3 : tensor<*xf64>
  toy.return
}
