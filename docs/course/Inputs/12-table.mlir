func.func @show(%a: tensor<2xf32>) {
  %b = arith.constant dense<[1.0, 2.0, 3.0]> : tensor<3xf32>
  %table = call @differences(%a, %b) : (tensor<2xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  %zero = arith.constant 0 : index
  %padding = arith.constant 0.0 : f32
  %elements = vector.transfer_read %table[%zero, %zero], %padding : tensor<2x3xf32>, vector<2x3xf32>
  vector.print %elements : vector<2x3xf32>
  return
}

func.func @main() {
  %first = arith.constant dense<[10.0, 20.0]> : tensor<2xf32>
  call @show(%first) : (tensor<2xf32>) -> ()
  %second = arith.constant dense<[0.0, 5.0]> : tensor<2xf32>
  call @show(%second) : (tensor<2xf32>) -> ()
  return
}
