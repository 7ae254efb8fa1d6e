// Tensors and vectors of static shapes compile to C.
// REQUIRES: gcc
// RUN: toy-opt %s --lower-to-emitc | toy-translate --mlir-to-cpp -o %t.c
// RUN: gcc -std=c11 -Wall -Wextra -Werror %t.c -lm -o %t.exe && %t.exe | FileCheck %s --strict-whitespace

func.func private @printMemrefI32(tensor<*xi32>)

// The slices have a dynamic offset, and the choice has dynamic strides too.
func.func @pick(%all: tensor<3x3xi32>, %i: index, %is_row: i1) -> tensor<3xi32> attributes {no_inline} {
  %picked = scf.if %is_row -> tensor<3xi32> {
    %row = tensor.extract_slice %all[%i, 0] [1, 3] [1, 1] : tensor<3x3xi32> to tensor<3xi32>
    scf.yield %row : tensor<3xi32>
  } else {
    %column = tensor.extract_slice %all[0, %i] [3, 1] [1, 1] : tensor<3x3xi32> to tensor<3xi32>
    scf.yield %column : tensor<3xi32>
  }
  return %picked : tensor<3xi32>
}

// Its operands are no constants, so nothing folds.
func.func @lanes(%v: vector<4xi8>, %i: index, %mask: vector<4xi1>, %m: memref<2x3xi8>) {
  %c0 = arith.constant 0 : index
  // CHECK: ( 1027 )
  %pairs = vector.bitcast %v : vector<4xi8> to vector<2xi16>
  %second = vector.extract %pairs[%i] : i16 from vector<2xi16>
  %boxed = vector.broadcast %second : i16 to vector<1xi16>
  vector.print %boxed : vector<1xi16>
  // CHECK-NEXT: ( 1, 2, 3, 4 )
  %bytes = vector.bitcast %pairs : vector<2xi16> to vector<4xi8>
  vector.print %bytes : vector<4xi8>
  // CHECK-NEXT: ( 20, 2, 40, 50 )
  %gathered = vector.gather %m[%c0, %c0] [%v], %mask, %v : memref<2x3xi8>, vector<4xi8>, vector<4xi1>, vector<4xi8> into vector<4xi8>
  vector.print %gathered : vector<4xi8>
  // CHECK-NEXT: ( 1, 3, 4, -1 )
  %pad = arith.constant -1 : i8
  vector.compressstore %m[%i, %c0], %mask, %v : memref<2x3xi8>, vector<4xi1>, vector<4xi8>
  %row = vector.transfer_read %m[%i, %c0], %pad : memref<2x3xi8>, vector<4xi8>
  vector.print %row : vector<4xi8>
  // CHECK-NEXT: 24
  %product = vector.reduction <mul>, %v : vector<4xi8> into i8
  vector.print %product : i8
  return
}

func.func @main() {
  %c1 = arith.constant 1 : index
  %v = arith.constant dense<[1, 2, 3, 4]> : vector<4xi8>
  %mask = arith.constant dense<[true, false, true, true]> : vector<4xi1>
  %bytes = arith.constant dense<[[10, 20, 30], [40, 50, 60]]> : tensor<2x3xi8>
  %m = bufferization.to_buffer %bytes : tensor<2x3xi8> to memref<2x3xi8>
  call @lanes(%v, %c1, %mask, %m) : (vector<4xi8>, index, vector<4xi1>, memref<2x3xi8>) -> ()

  // CHECK-NEXT: 100% "text"??/
  vector.print str "100% \"text\"??/\n"

  %all = arith.constant dense<[[1, 2, 3], [4, 5, 6], [7, 8, 9]]> : tensor<3x3xi32>
  %true = arith.constant true
  %false = arith.constant false
  %row = call @pick(%all, %c1, %true) : (tensor<3x3xi32>, index, i1) -> tensor<3xi32>
  %column = call @pick(%all, %c1, %false) : (tensor<3x3xi32>, index, i1) -> tensor<3xi32>
  %both = tensor.concat dim(0) %row, %column : (tensor<3xi32>, tensor<3xi32>) -> tensor<6xi32>
  %rows = tensor.expand_shape %both [[0, 1]] output_shape [2, 3] : tensor<6xi32> into tensor<2x3xi32>
  %any = tensor.cast %rows : tensor<2x3xi32> to tensor<*xi32>
  // CHECK-NEXT: Unranked Memref base@ = {{[0-9]+}} rank = 2 offset = 0 sizes = [2, 3] strides = [3, 1] data =
  // CHECK-NEXT: {{^}}{{\[\[}}4,   5,   6],
  // CHECK-NEXT: {{^}} [2,   5,   8]]
  call @printMemrefI32(%any) : (tensor<*xi32>) -> ()
  return
}
