func.func @show(%matrix: tensor<3x3xf32>) {
  %sums = call @column_sums(%matrix) : (tensor<3x3xf32>) -> tensor<3xf32>
  %zero = arith.constant 0 : index
  %padding = arith.constant 0.0 : f32
  %elements = vector.transfer_read %sums[%zero], %padding : tensor<3xf32>, vector<3xf32>
  vector.print %elements : vector<3xf32>
  return
}

func.func @main() {
  %first = arith.constant dense<[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0], [7.0, 8.0, 9.0]]> : tensor<3x3xf32>
  call @show(%first) : (tensor<3x3xf32>) -> ()
  %second = arith.constant dense<[[1.0, 0.0, 0.0], [1.0, 0.0, 0.0], [1.0, 0.0, 5.0]]> : tensor<3x3xf32>
  call @show(%second) : (tensor<3x3xf32>) -> ()
  return
}
