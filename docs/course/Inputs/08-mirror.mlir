memref.global @first : memref<2x3xf64> = dense<[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]>
memref.global @second : memref<2x3xf64> = dense<0.0>
memref.global @third : memref<2x3xf64> = dense<0.0>

func.func @show(%input: memref<2x3xf64>, %output: memref<2x3xf64>) {
  call @mirror(%input, %output) : (memref<2x3xf64>, memref<2x3xf64>) -> ()
  %zero = arith.constant 0 : index
  %padding = arith.constant 0.0 : f64
  %elements = vector.transfer_read %output[%zero, %zero], %padding : memref<2x3xf64>, vector<2x3xf64>
  vector.print %elements : vector<2x3xf64>
  return
}

func.func @main() {
  %first = memref.get_global @first : memref<2x3xf64>
  %second = memref.get_global @second : memref<2x3xf64>
  %third = memref.get_global @third : memref<2x3xf64>
  call @show(%first, %second) : (memref<2x3xf64>, memref<2x3xf64>) -> ()
  call @show(%second, %third) : (memref<2x3xf64>, memref<2x3xf64>) -> ()
  return
}
