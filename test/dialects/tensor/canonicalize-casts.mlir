// RUN: toy-opt %s --canonicalize --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: @chain(
// CHECK-NEXT: %cast = tensor.cast %arg0 : tensor<4x?xf32> to tensor<4x8xf32>
// CHECK-NEXT: return %cast, %arg0
func.func @chain(%t: tensor<4x?xf32>) -> (tensor<4x8xf32>, tensor<4x?xf32>) {
  %0 = tensor.cast %t : tensor<4x?xf32> to tensor<*xf32>
  %1 = tensor.cast %0 : tensor<*xf32> to tensor<4x8xf32>
  %2 = tensor.cast %0 : tensor<*xf32> to tensor<4x?xf32>
  return %1, %2 : tensor<4x8xf32>, tensor<4x?xf32>
}

// The first cast states a size that nothing else does, and the other two contradict each other.
// CHECK-LABEL: @chain_stays(
// CHECK-NEXT: %cast = tensor.cast %arg0 : tensor<?xf32> to tensor<4xf32>
// CHECK-NEXT: %cast_0 = tensor.cast %cast : tensor<4xf32> to tensor<*xf32>
// CHECK-NEXT: %cast_1 = tensor.cast %arg1 : tensor<4xf32> to tensor<?xf32>
// CHECK-NEXT: %cast_2 = tensor.cast %cast_1 : tensor<?xf32> to tensor<5xf32>
// CHECK-NEXT: return %cast_0, %cast_2
func.func @chain_stays(%t: tensor<?xf32>, %u: tensor<4xf32>) -> (tensor<*xf32>, tensor<5xf32>) {
  %0 = tensor.cast %t : tensor<?xf32> to tensor<4xf32>
  %1 = tensor.cast %0 : tensor<4xf32> to tensor<*xf32>
  %2 = tensor.cast %u : tensor<4xf32> to tensor<?xf32>
  %3 = tensor.cast %2 : tensor<?xf32> to tensor<5xf32>
  return %1, %3 : tensor<*xf32>, tensor<5xf32>
}

// CHECK-LABEL: @bitcasts(
// CHECK-NEXT: %0 = tensor.bitcast %arg0 : tensor<4xi32> to tensor<4xui32>
// CHECK-NEXT: return %0
func.func @bitcasts(%t: tensor<4xi32>) -> tensor<4xui32> {
  %0 = tensor.bitcast %t : tensor<4xi32> to tensor<4xf32>
  %1 = tensor.bitcast %0 : tensor<4xf32> to tensor<4xui32>
  return %1 : tensor<4xui32>
}

// CHECK-LABEL: @into_maker(
// CHECK-NEXT: %0 = tensor.empty(%arg1) : tensor<3x?xf32>
// CHECK-NEXT: %extracted_slice = tensor.extract_slice %arg0[2] [3] [1] : tensor<9xf32> to tensor<3xf32>
// CHECK-NEXT: %padded = tensor.pad %arg0 low[%arg1] high[0] {
// CHECK-NEXT: ^bb0(%arg3: index):
// CHECK-NEXT: tensor.yield %arg2 : f32
// CHECK-NEXT: } : tensor<9xf32> to tensor<12xf32>
// CHECK-NEXT: return %0, %extracted_slice, %padded
func.func @into_maker(%t: tensor<9xf32>, %n: index, %x: f32) -> (tensor<3x?xf32>, tensor<3xf32>, tensor<12xf32>) {
  %0 = tensor.empty(%n, %n) : tensor<?x?xf32>
  %1 = tensor.cast %0 : tensor<?x?xf32> to tensor<3x?xf32>
  %2 = tensor.extract_slice %t[2] [%n] [1] : tensor<9xf32> to tensor<?xf32>
  %3 = tensor.cast %2 : tensor<?xf32> to tensor<3xf32>
  %4 = tensor.pad %t low[%n] high[0] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<9xf32> to tensor<?xf32>
  %5 = tensor.cast %4 : tensor<?xf32> to tensor<12xf32>
  return %1, %3, %5 : tensor<3x?xf32>, tensor<3xf32>, tensor<12xf32>
}

// CHECK-LABEL: @slice_would_not_fit(
// CHECK-NEXT: %extracted_slice = tensor.extract_slice %arg0[2] [%arg1] [1] : tensor<9xf32> to tensor<?xf32>
// CHECK-NEXT: %cast = tensor.cast %extracted_slice : tensor<?xf32> to tensor<8xf32>
// CHECK-NEXT: return %cast
func.func @slice_would_not_fit(%t: tensor<9xf32>, %n: index) -> tensor<8xf32> {
  %0 = tensor.extract_slice %t[2] [%n] [1] : tensor<9xf32> to tensor<?xf32>
  %1 = tensor.cast %0 : tensor<?xf32> to tensor<8xf32>
  return %1 : tensor<8xf32>
}

// CHECK-LABEL: @through_insert(
// CHECK-NEXT: %inserted = tensor.insert %arg1 into %arg0[%arg2] : tensor<4xf32>
// CHECK-NEXT: %extracted = tensor.extract %inserted[%arg3] : tensor<4xf32>
// CHECK-NEXT: return %extracted
func.func @through_insert(%t: tensor<4xf32>, %x: f32, %i: index, %j: index) -> f32 {
  %0 = tensor.cast %t : tensor<4xf32> to tensor<?xf32>
  %1 = tensor.insert %x into %0[%i] : tensor<?xf32>
  %2 = tensor.extract %1[%j] : tensor<?xf32>
  return %2 : f32
}

// CHECK-LABEL: @sizes(
// CHECK-NEXT: %c1 = arith.constant 1 : index
// CHECK-NEXT: %c0 = arith.constant 0 : index
// CHECK-NEXT: %c7 = arith.constant 7 : index
// CHECK-NEXT: %dim = tensor.dim %arg0, %c0 : tensor<?xf32>
// CHECK-NEXT: return %arg2, %arg1, %c7, %arg2, %arg1, %dim, %c1
func.func @sizes(%t: tensor<?xf32>, %m: index, %n: index, %x: f32) -> (index, index, index, index, index, index, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %empty = tensor.empty(%m, %n) : tensor<?x?xf32>
  %0 = tensor.dim %empty, %c1 : tensor<?x?xf32>
  %slice = tensor.extract_slice %empty[0, 0] [1, %m] [1, 1] : tensor<?x?xf32> to tensor<?xf32>
  %1 = tensor.dim %slice, %c0 : tensor<?xf32>
  %splat = tensor.splat %x[%n] : tensor<7x?xf32>
  %2 = tensor.dim %splat, %c0 : tensor<7x?xf32>
  %3 = tensor.dim %splat, %c1 : tensor<7x?xf32>
  %wide = tensor.expand_shape %t [[0, 1]] output_shape [%m, 2] : tensor<?xf32> into tensor<?x2xf32>
  %4 = tensor.dim %wide, %c0 : tensor<?x2xf32>
  %changed = tensor.insert %x into %t[%m] : tensor<?xf32>
  %5 = tensor.dim %changed, %c0 : tensor<?xf32>
  %6 = tensor.rank %t : tensor<?xf32>
  return %0, %1, %2, %3, %4, %5, %6 : index, index, index, index, index, index, index
}

// CHECK-LABEL: @size_in_list(
// CHECK-NEXT: %extracted = tensor.extract %arg1[%arg2] : tensor<?xi32>
// CHECK-NEXT: %0 = arith.index_cast %extracted : i32 to index
// CHECK-NEXT: return %0
func.func @size_in_list(%t: tensor<*xf32>, %sizes: tensor<?xi32>, %d: index) -> index {
  %0 = tensor.reshape %t(%sizes) : (tensor<*xf32>, tensor<?xi32>) -> tensor<*xf32>
  %1 = tensor.dim %0, %d : tensor<*xf32>
  return %1 : index
}

// CHECK-LABEL: @no_such_dimension(
// CHECK-NEXT: %c3 = arith.constant 3 : index
// CHECK-NEXT: %dim = tensor.dim %arg0, %c3 : tensor<4xf32>
// CHECK-NEXT: %cast = tensor.cast %arg1 : tensor<f32> to tensor<*xf32>
// CHECK-NEXT: %dim_0 = tensor.dim %cast, %c3 : tensor<*xf32>
// CHECK-NEXT: return %dim, %dim_0
func.func @no_such_dimension(%t: tensor<4xf32>, %scalar: tensor<f32>) -> (index, index) {
  %c3 = arith.constant 3 : index
  %0 = tensor.dim %t, %c3 : tensor<4xf32>
  %1 = tensor.cast %scalar : tensor<f32> to tensor<*xf32>
  %2 = tensor.dim %1, %c3 : tensor<*xf32>
  return %0, %2 : index, index
}
