toy.func @sizes(%a: tensor<2xf64>) -> tensor<2xf64> {
  %0 = toy.abs %a : tensor<2xf64> to tensor<2xf64>
  %1 = toy.abs %a : tensor<2xf64> to tensor<2xf64>
  %2 = toy.add %0, %1 : tensor<2xf64>
  toy.return %2 : tensor<2xf64>
}

toy.func @noises(%a: tensor<2xf64>) -> tensor<2xf64> {
  %0 = toy.noise %a : tensor<2xf64> to tensor<2xf64>
  %1 = toy.noise %a : tensor<2xf64> to tensor<2xf64>
  %2 = toy.add %0, %1 : tensor<2xf64>
  toy.return %2 : tensor<2xf64>
}
