// RUN: toy-opt %s --mlir-print-local-scope | FileCheck %s
// RUN: toy-opt %s --mlir-print-op-generic | toy-opt --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: @elements(
// CHECK-NEXT: %0 = tensor.empty(%arg1) : tensor<?x4xf32>
// CHECK-NEXT: %splat = tensor.splat %arg0[%arg1] : tensor<?xf32>
// CHECK-NEXT: %from_elements = tensor.from_elements  : tensor<0xf32>
// CHECK-NEXT: %generated = tensor.generate %arg1 {
// CHECK-NEXT: ^bb0(%arg3: index):
// CHECK-NEXT: tensor.yield %arg0 : f32
// CHECK-NEXT: } {note} : tensor<?xf32>
// CHECK-NEXT: %extracted = tensor.extract %0[%arg1, %arg1] : tensor<?x4xf32>
// CHECK-NEXT: %inserted = tensor.insert %arg0 into %splat[%arg1] : tensor<?xf32>
// CHECK-NEXT: %gather = tensor.gather %0[%arg2] gather_dims([0]) unique : (tensor<?x4xf32>, tensor<3x1xindex>) -> tensor<3x1x4xf32>
// CHECK-NEXT: %scatter = tensor.scatter %gather into %0[%arg2] scatter_dims([0]) unique : (tensor<3x1x4xf32>, tensor<?x4xf32>, tensor<3x1xindex>) -> tensor<?x4xf32>
// CHECK-NEXT: return
func.func @elements(%x: f32, %n: index, %rows: tensor<3x1xindex>) {
  %0 = tensor.empty(%n) : tensor<?x4xf32>
  %1 = tensor.splat %x[%n] : tensor<?xf32>
  %2 = tensor.from_elements : tensor<0xf32>
  %3 = tensor.generate %n {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } {note} : tensor<?xf32>
  %4 = tensor.extract %0[%n, %n] : tensor<?x4xf32>
  %5 = tensor.insert %x into %1[%n] : tensor<?xf32>
  %6 = tensor.gather %0[%rows] gather_dims([0]) unique : (tensor<?x4xf32>, tensor<3x1xindex>) -> tensor<3x1x4xf32>
  %7 = tensor.scatter %6 into %0[%rows] scatter_dims([0]) unique : (tensor<3x1x4xf32>, tensor<?x4xf32>, tensor<3x1xindex>) -> tensor<?x4xf32>
  return
}

// CHECK-LABEL: @shapes(
// CHECK-NEXT: %cast = tensor.cast %arg0 : tensor<?x4xf32> to tensor<*xf32>
// CHECK-NEXT: %dim = tensor.dim %cast, %arg1 : tensor<*xf32>
// CHECK-NEXT: %rank = tensor.rank %cast : tensor<*xf32>
// CHECK-NEXT: %0 = tensor.bitcast %arg0 : tensor<?x4xf32> to tensor<?x4xui32>
// CHECK-NEXT{LITERAL}: %collapsed = tensor.collapse_shape %arg0 [[0, 1]] : tensor<?x4xf32> into tensor<?xf32>
// CHECK-NEXT{LITERAL}: %expanded = tensor.expand_shape %collapsed [[0, 1]] output_shape [2, %arg1] : tensor<?xf32> into tensor<2x?xf32>
// CHECK-NEXT: %reshape = tensor.reshape %arg0(%arg2) : (tensor<?x4xf32>, tensor<?xi32>) -> tensor<*xf32>
// CHECK-NEXT: return
func.func @shapes(%t: tensor<?x4xf32>, %n: index, %sizes: tensor<?xi32>) {
  %0 = tensor.cast %t : tensor<?x4xf32> to tensor<*xf32>
  %1 = tensor.dim %0, %n : tensor<*xf32>
  %2 = tensor.rank %0 : tensor<*xf32>
  %3 = tensor.bitcast %t : tensor<?x4xf32> to tensor<?x4xui32>
  %4 = tensor.collapse_shape %t [[0, 1]] : tensor<?x4xf32> into tensor<?xf32>
  %5 = tensor.expand_shape %4 [[0, 1]] output_shape [2, %n] : tensor<?xf32> into tensor<2x?xf32>
  %6 = tensor.reshape %t(%sizes) : (tensor<?x4xf32>, tensor<?xi32>) -> tensor<*xf32>
  return
}

// CHECK-LABEL: @slices(
// CHECK-NEXT: %extracted_slice = tensor.extract_slice %arg0[%arg1, 7] [1, %arg1] [1, -1] : tensor<6x8xf32> to tensor<?xf32>
// CHECK-NEXT: %inserted_slice = tensor.insert_slice %extracted_slice into %arg0[0, 0] [%arg1, 1] [%arg1, 1] : tensor<?xf32> into tensor<6x8xf32>
// CHECK-NEXT: %concat = tensor.concat dim(0) %extracted_slice, %extracted_slice : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
// CHECK-NEXT: %padded = tensor.pad %extracted_slice nofold low[%arg1] high[2] {
// CHECK-NEXT: ^bb0(%arg3: index):
// CHECK-NEXT: tensor.yield %arg2 : f32
// CHECK-NEXT: } : tensor<?xf32> to tensor<9xf32>
// CHECK-NEXT: %0 = scf.forall (%arg3) in (6) shared_outs(%arg4 = %arg0) -> (tensor<6x8xf32>) {
// CHECK-NEXT: scf.forall.in_parallel {
// CHECK-NEXT: tensor.parallel_insert_slice %extracted_slice into %arg4[%arg3, 0] [1, %arg1] [1, 1] : tensor<?xf32> into tensor<6x8xf32>
// CHECK-NEXT: }
// CHECK-NEXT: }
// CHECK-NEXT: return
func.func @slices(%t: tensor<6x8xf32>, %n: index, %x: f32) {
  %0 = tensor.extract_slice %t[%n, 7] [1, %n] [1, -1] : tensor<6x8xf32> to tensor<?xf32>
  %1 = tensor.insert_slice %0 into %t[0, 0] [%n, 1] [%n, 1] : tensor<?xf32> into tensor<6x8xf32>
  %2 = tensor.concat dim(0) %0, %0 : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  %3 = tensor.pad %0 nofold low[%n] high[2] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<?xf32> to tensor<9xf32>
  %4 = scf.forall (%i) in (6) shared_outs(%out = %t) -> (tensor<6x8xf32>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %0 into %out[%i, 0] [1, %n] [1, 1] : tensor<?xf32> into tensor<6x8xf32>
    }
  }
  return
}
