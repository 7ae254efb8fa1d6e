toy.func @both(%a: tensor<2x3xf64>, %b: tensor<2x3xf64>) -> tensor<3x2xf64> {
  %0 = toy.transpose(%a : tensor<2x3xf64>) to tensor<3x2xf64>
  %1 = toy.transpose(%b : tensor<2x3xf64>) to tensor<3x2xf64>
  %2 = toy.mul %0, %1 : tensor<3x2xf64>
  toy.return %2 : tensor<3x2xf64>
}

toy.func @only_one(%a: tensor<2x2xf64>, %b: tensor<2x2xf64>) -> tensor<2x2xf64> {
  %0 = toy.transpose(%a : tensor<2x2xf64>) to tensor<2x2xf64>
  %1 = toy.mul %0, %b : tensor<2x2xf64>
  toy.return %1 : tensor<2x2xf64>
}

toy.func @scalar(%a: tensor<f64>, %b: tensor<2x3xf64>) -> tensor<3x2xf64> {
  %0 = toy.transpose(%a : tensor<f64>) to tensor<f64>
  %1 = toy.transpose(%b : tensor<2x3xf64>) to tensor<3x2xf64>
  %2 = toy.mul %0, %1 : (tensor<f64>, tensor<3x2xf64>) -> tensor<3x2xf64>
  toy.return %2 : tensor<3x2xf64>
}
