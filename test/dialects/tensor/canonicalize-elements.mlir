// RUN: toy-opt %s --canonicalize --mlir-print-local-scope | FileCheck %s

// A negative size stays an operand.
// CHECK-LABEL: @constant_sizes(
// CHECK-NEXT: %c-3 = arith.constant -3 : index
// CHECK-NEXT: %0 = tensor.empty(%c-3) : tensor<3x?xf32>
// CHECK-NEXT: %cast = tensor.cast %0 : tensor<3x?xf32> to tensor<?x?xf32>
// CHECK-NEXT: %splat = tensor.splat %arg0 : tensor<3xf32>
// CHECK-NEXT: %cast_0 = tensor.cast %splat : tensor<3xf32> to tensor<?xf32>
// CHECK-NEXT: return %cast, %cast_0
func.func @constant_sizes(%x: f32) -> (tensor<?x?xf32>, tensor<?xf32>) {
  %c3 = arith.constant 3 : index
  %negative = arith.constant -3 : index
  %0 = tensor.empty(%c3, %negative) : tensor<?x?xf32>
  %1 = tensor.splat %x[%c3] : tensor<?xf32>
  return %0, %1 : tensor<?x?xf32>, tensor<?xf32>
}

// CHECK-LABEL: @constants(
// CHECK-NEXT: %c1_i8 = arith.constant 1 : i8
// CHECK-NEXT: %cst = arith.constant dense<[1, 2]> : tensor<2xi8>
// CHECK-NEXT: %cst_0 = arith.constant dense<1> : tensor<1000000x1000000xi8>
// CHECK-NEXT: %splat = tensor.splat %c1_i8[%arg0] : tensor<?xi8>
// CHECK-NEXT: return %cst, %cst_0, %splat
func.func @constants(%n: index) -> (tensor<2xi8>, tensor<1000000x1000000xi8>, tensor<?xi8>) {
  %a = arith.constant 1 : i8
  %b = arith.constant 2 : i8
  %0 = tensor.from_elements %a, %b : tensor<2xi8>
  %1 = tensor.splat %a : tensor<1000000x1000000xi8>
  %2 = tensor.splat %a[%n] : tensor<?xi8>
  return %0, %1, %2 : tensor<2xi8>, tensor<1000000x1000000xi8>, tensor<?xi8>
}

// CHECK-LABEL: @read(
// CHECK-NEXT: %c6_i8 = arith.constant 6 : i8
// CHECK-NEXT: %cst = complex.constant [1.000000e+00 : f32, 2.000000e+00 : f32] : complex<f32>
// CHECK-NEXT: return %c6_i8, %arg1, %arg0, %cst
func.func @read(%x: i8, %y: i8, %i: index) -> (i8, i8, i8, complex<f32>) {
  %c1 = arith.constant 1 : index
  %table = arith.constant dense<[5, 6]> : tensor<2xi8>
  %0 = tensor.extract %table[%c1] : tensor<2xi8>
  %pair = tensor.from_elements %x, %y : tensor<2xi8>
  %1 = tensor.extract %pair[%c1] : tensor<2xi8>
  %splat = tensor.splat %x : tensor<2xi8>
  %2 = tensor.extract %splat[%i] : tensor<2xi8>
  %same = arith.constant dense<(1.0, 2.0)> : tensor<2xcomplex<f32>>
  %3 = tensor.extract %same[%i] : tensor<2xcomplex<f32>>
  return %0, %1, %2, %3 : i8, i8, i8, complex<f32>
}

// CHECK-LABEL: @read_out_of_bounds(
// CHECK-NEXT: %c1 = arith.constant 1 : index
// CHECK-NEXT: %from_elements = tensor.from_elements %arg0 : tensor<1xi8>
// CHECK-NEXT: %extracted = tensor.extract %from_elements[%c1] : tensor<1xi8>
// CHECK-NEXT: return %extracted
func.func @read_out_of_bounds(%x: i8) -> i8 {
  %c1 = arith.constant 1 : index
  %0 = tensor.from_elements %x : tensor<1xi8>
  %1 = tensor.extract %0[%c1] : tensor<1xi8>
  return %1 : i8
}

// The second read may find either value.
// CHECK-LABEL: @read_what_was_written(
// CHECK-NEXT: %c0 = arith.constant 0 : index
// CHECK-NEXT: %inserted = tensor.insert %arg1 into %arg0[%c0] : tensor<4xi8>
// CHECK-NEXT: %inserted_0 = tensor.insert %arg2 into %inserted[%arg3] : tensor<4xi8>
// CHECK-NEXT: %extracted = tensor.extract %inserted_0[%c0] : tensor<4xi8>
// CHECK-NEXT: return %arg1, %extracted
func.func @read_what_was_written(%t: tensor<4xi8>, %x: i8, %y: i8, %i: index) -> (i8, i8) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %0 = tensor.insert %x into %t[%c0] : tensor<4xi8>
  %1 = tensor.insert %y into %0[%c1] : tensor<4xi8>
  %2 = tensor.extract %1[%c0] : tensor<4xi8>
  %3 = tensor.insert %y into %0[%i] : tensor<4xi8>
  %4 = tensor.extract %3[%c0] : tensor<4xi8>
  return %2, %4 : i8, i8
}

// CHECK-LABEL: @idle_writes(
// CHECK-NEXT: %inserted = tensor.insert %arg2 into %arg0[%arg3] : tensor<4xf32>
// CHECK-NEXT: return %inserted
func.func @idle_writes(%t: tensor<4xf32>, %x: f32, %y: f32, %i: index) -> tensor<4xf32> {
  %old = tensor.extract %t[%i] : tensor<4xf32>
  %0 = tensor.insert %old into %t[%i] : tensor<4xf32>
  %1 = tensor.insert %x into %0[%i] : tensor<4xf32>
  %2 = tensor.insert %y into %1[%i] : tensor<4xf32>
  return %2 : tensor<4xf32>
}

// CHECK-LABEL: @signed_zeros(
// CHECK-NEXT: %cst = arith.constant dense<0.000000e+00> : tensor<4xf32>
// CHECK-NEXT: %cst_0 = arith.constant -0.000000e+00 : f32
// CHECK-NEXT: %inserted = tensor.insert %cst_0 into %cst[%arg0] : tensor<4xf32>
// CHECK-NEXT: return %cst, %inserted
func.func @signed_zeros(%i: index) -> (tensor<4xf32>, tensor<4xf32>) {
  %zeros = arith.constant dense<0.0> : tensor<4xf32>
  %zero = arith.constant 0.0 : f32
  %negative = arith.constant -0.0 : f32
  %0 = tensor.insert %zero into %zeros[%i] : tensor<4xf32>
  %1 = tensor.insert %negative into %zeros[%i] : tensor<4xf32>
  return %0, %1 : tensor<4xf32>, tensor<4xf32>
}

// CHECK-LABEL: @one_element(
// CHECK-NEXT: %0 = arith.muli %arg2, %arg2 : index
// CHECK-NEXT: %extracted = tensor.extract %arg0[%arg2] : tensor<4xi32>
// CHECK-NEXT: %1 = arith.index_cast %extracted : i32 to index
// CHECK-NEXT: return %0, %1
func.func @one_element(%t: tensor<4xi32>, %n: index, %i: index) -> (index, index) {
  %squares = tensor.generate %n {
  ^bb0(%j: index):
    %square = arith.muli %j, %j : index
    tensor.yield %square : index
  } : tensor<?xindex>
  %0 = tensor.extract %squares[%i] : tensor<?xindex>
  %indices = arith.index_cast %t : tensor<4xi32> to tensor<4xindex>
  %1 = tensor.extract %indices[%i] : tensor<4xindex>
  return %0, %1 : index, index
}

// CHECK-LABEL: @generated_from_memory(
// CHECK-NEXT: %generated = tensor.generate  {
// CHECK-NEXT: ^bb0(%arg3: index):
// CHECK-NEXT: %0 = memref.load %arg0[%arg3] : memref<4xf32>
// CHECK-NEXT: tensor.yield %0 : f32
// CHECK-NEXT: } : tensor<4xf32>
// CHECK-NEXT: memref.store %arg1, %arg0[%arg2] : memref<4xf32>
// CHECK-NEXT: %extracted = tensor.extract %generated[%arg2] : tensor<4xf32>
// CHECK-NEXT: return %extracted
func.func @generated_from_memory(%m: memref<4xf32>, %x: f32, %i: index) -> f32 {
  %0 = tensor.generate {
  ^bb0(%j: index):
    %old = memref.load %m[%j] : memref<4xf32>
    tensor.yield %old : f32
  } : tensor<4xf32>
  memref.store %x, %m[%i] : memref<4xf32>
  %1 = tensor.extract %0[%i] : tensor<4xf32>
  return %1 : f32
}

// CHECK-LABEL: @parts_of_splat(
// CHECK-NEXT: %cst = arith.constant dense<1> : tensor<3xi8>
// CHECK-NEXT: %cst_0 = arith.constant dense<1> : tensor<2xi8>
// CHECK-NEXT: return %cst, %cst_0
func.func @parts_of_splat(%rows: tensor<3x1xindex>) -> (tensor<3xi8>, tensor<2xi8>) {
  %ones = arith.constant dense<1> : tensor<9xi8>
  %0 = tensor.gather %ones[%rows] gather_dims([0]) : (tensor<9xi8>, tensor<3x1xindex>) -> tensor<3xi8>
  %1 = tensor.extract_slice %ones[1] [2] [3] : tensor<9xi8> to tensor<2xi8>
  return %0, %1 : tensor<3xi8>, tensor<2xi8>
}
