// RUN: toy-opt %s --canonicalize --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: @whole(
// CHECK-NEXT: return %arg0
func.func @whole(%t: tensor<4xf32>, %u: tensor<4xf32>) -> tensor<4xf32> {
  %0 = tensor.extract_slice %t[0] [4] [1] : tensor<4xf32> to tensor<4xf32>
  %1 = tensor.insert_slice %0 into %u[0] [4] [1] : tensor<4xf32> into tensor<4xf32>
  return %1 : tensor<4xf32>
}

// CHECK-LABEL: @maybe_not_whole(
// CHECK-NEXT: %extracted_slice = tensor.extract_slice %arg0[0] [%arg2] [1] : tensor<?xf32> to tensor<?xf32>
// CHECK-NEXT: %extracted_slice_0 = tensor.extract_slice %arg1[3] [4] [-1] : tensor<4xf32> to tensor<4xf32>
// CHECK-NEXT: return %extracted_slice, %extracted_slice_0
func.func @maybe_not_whole(%t: tensor<?xf32>, %u: tensor<4xf32>, %n: index) -> (tensor<?xf32>, tensor<4xf32>) {
  %0 = tensor.extract_slice %t[0] [%n] [1] : tensor<?xf32> to tensor<?xf32>
  %1 = tensor.extract_slice %u[3] [4] [-1] : tensor<4xf32> to tensor<4xf32>
  return %0, %1 : tensor<?xf32>, tensor<4xf32>
}

// CHECK-LABEL: @same_slice(
// CHECK-NEXT: %inserted_slice = tensor.insert_slice %arg2 into %arg0[%arg4] [2] [1] : tensor<2xf32> into tensor<8xf32>
// CHECK-NEXT: return %inserted_slice, %arg2
func.func @same_slice(%t: tensor<8xf32>, %a: tensor<2xf32>, %b: tensor<2xf32>, %none: tensor<0xf32>, %i: index) -> (tensor<8xf32>, tensor<2xf32>) {
  %old = tensor.extract_slice %t[%i] [2] [1] : tensor<8xf32> to tensor<2xf32>
  %0 = tensor.insert_slice %old into %t[%i] [2] [1] : tensor<2xf32> into tensor<8xf32>
  %1 = tensor.insert_slice %none into %0[0] [0] [1] : tensor<0xf32> into tensor<8xf32>
  %2 = tensor.insert_slice %a into %1[%i] [2] [1] : tensor<2xf32> into tensor<8xf32>
  %3 = tensor.insert_slice %b into %2[%i] [2] [1] : tensor<2xf32> into tensor<8xf32>
  %4 = tensor.extract_slice %3[%i] [2] [1] : tensor<8xf32> to tensor<2xf32>
  return %3, %4 : tensor<8xf32>, tensor<2xf32>
}

// CHECK-LABEL: @other_slice(
// CHECK-NEXT: %inserted_slice = tensor.insert_slice %arg1 into %arg0[0] [2] [1] : tensor<2xf32> into tensor<8xf32>
// CHECK-NEXT: %inserted_slice_0 = tensor.insert_slice %arg1 into %inserted_slice[0] [2] [2] : tensor<2xf32> into tensor<8xf32>
// CHECK-NEXT: %extracted_slice = tensor.extract_slice %inserted_slice_0[1] [2] [2] : tensor<8xf32> to tensor<2xf32>
// CHECK-NEXT: return %extracted_slice
func.func @other_slice(%t: tensor<8xf32>, %a: tensor<2xf32>) -> tensor<2xf32> {
  %0 = tensor.insert_slice %a into %t[0] [2] [1] : tensor<2xf32> into tensor<8xf32>
  %1 = tensor.insert_slice %a into %0[0] [2] [2] : tensor<2xf32> into tensor<8xf32>
  %2 = tensor.extract_slice %1[1] [2] [2] : tensor<8xf32> to tensor<2xf32>
  return %2 : tensor<2xf32>
}

// CHECK-LABEL: @constants_and_casts(
// CHECK-NEXT: %cast = tensor.cast %arg1 : tensor<?xf32> to tensor<2xf32>
// CHECK-NEXT: %inserted_slice = tensor.insert_slice %cast into %arg0[2, 0] [1, 2] [1, 1] : tensor<2xf32> into tensor<8x8xf32>
// CHECK-NEXT: %extracted_slice = tensor.extract_slice %inserted_slice[0, 0] [2, 1] [2, 1] : tensor<8x8xf32> to tensor<2xf32>
// CHECK-NEXT: %cast_0 = tensor.cast %extracted_slice : tensor<2xf32> to tensor<?xf32>
// CHECK-NEXT: return %cast_0
func.func @constants_and_casts(%t: tensor<8x8xf32>, %part: tensor<?xf32>) -> tensor<?xf32> {
  %c2 = arith.constant 2 : index
  %0 = tensor.cast %t : tensor<8x8xf32> to tensor<?x?xf32>
  %1 = tensor.insert_slice %part into %0[%c2, 0] [1, %c2] [1, 1] : tensor<?xf32> into tensor<?x?xf32>
  %2 = tensor.extract_slice %1[0, 0] [%c2, 1] [%c2, 1] : tensor<?x?xf32> to tensor<?xf32>
  return %2 : tensor<?xf32>
}

// The op would not verify.
// CHECK-LABEL: @constant_out_of_bounds(
// CHECK-NEXT: %c9 = arith.constant 9 : index
// CHECK-NEXT: %extracted_slice = tensor.extract_slice %arg0[%c9] [1] [1] : tensor<8xf32> to tensor<1xf32>
// CHECK-NEXT: return %extracted_slice
func.func @constant_out_of_bounds(%t: tensor<8xf32>) -> tensor<1xf32> {
  %c9 = arith.constant 9 : index
  %0 = tensor.extract_slice %t[%c9] [1] [1] : tensor<8xf32> to tensor<1xf32>
  return %0 : tensor<1xf32>
}

// CHECK-LABEL: @in_parallel(
// CHECK-NEXT: %0 = scf.forall (%arg2) = (0) to (8) step (2) shared_outs(%arg3 = %arg0) -> (tensor<8xf32>) {
// CHECK-NEXT: %cast = tensor.cast %arg1 : tensor<?xf32> to tensor<2xf32>
// CHECK-NEXT: scf.forall.in_parallel {
// CHECK-NEXT: tensor.parallel_insert_slice %cast into %arg3[%arg2] [2] [1] : tensor<2xf32> into tensor<8xf32>
// CHECK-NEXT: }
// CHECK-NEXT: }
// CHECK-NEXT: return %0
func.func @in_parallel(%t: tensor<8xf32>, %part: tensor<?xf32>) -> tensor<8xf32> {
  %c2 = arith.constant 2 : index
  %0 = scf.forall (%i) = (0) to (8) step (2) shared_outs(%out = %t) -> (tensor<8xf32>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %part into %out[%i] [%c2] [1] : tensor<?xf32> into tensor<8xf32>
    }
  }
  return %0 : tensor<8xf32>
}

// CHECK-LABEL: @one_iteration(
// CHECK-NEXT: %inserted_slice = tensor.insert_slice %arg1 into %arg0[0] [2] [1] : tensor<2xf32> into tensor<8xf32>
// CHECK-NEXT: %inserted_slice_0 = tensor.insert_slice %arg1 into %inserted_slice[4] [2] [1] : tensor<2xf32> into tensor<8xf32>
// CHECK-NEXT: return %inserted_slice_0
func.func @one_iteration(%t: tensor<8xf32>, %part: tensor<2xf32>) -> tensor<8xf32> {
  %0 = scf.forall (%i) in (1) shared_outs(%out = %t) -> (tensor<8xf32>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %part into %out[%i] [2] [1] : tensor<2xf32> into tensor<8xf32>
      tensor.parallel_insert_slice %part into %out[4] [2] [1] : tensor<2xf32> into tensor<8xf32>
    }
  }
  return %0 : tensor<8xf32>
}

// CHECK-LABEL: @concat(
// CHECK-NEXT: %cast = tensor.cast %arg1 : tensor<1x?xf32> to tensor<1x3xf32>
// CHECK-NEXT: %concat = tensor.concat dim(0) %arg0, %cast : (tensor<2x3xf32>, tensor<1x3xf32>) -> tensor<3x3xf32>
// CHECK-NEXT: %cast_0 = tensor.cast %concat : tensor<3x3xf32> to tensor<?x?xf32>
// CHECK-NEXT: return %arg0, %cast_0
func.func @concat(%a: tensor<2x3xf32>, %b: tensor<1x?xf32>, %none: tensor<0x3xf32>) -> (tensor<2x3xf32>, tensor<?x?xf32>) {
  %0 = tensor.concat dim(0) %a, %none : (tensor<2x3xf32>, tensor<0x3xf32>) -> tensor<2x3xf32>
  %1 = tensor.concat dim(0) %a, %none, %b : (tensor<2x3xf32>, tensor<0x3xf32>, tensor<1x?xf32>) -> tensor<?x?xf32>
  return %0, %1 : tensor<2x3xf32>, tensor<?x?xf32>
}

// CHECK-LABEL: @pad(
// CHECK-NEXT: %padded = tensor.pad %arg0 low[1] high[2] {
// CHECK-NEXT: ^bb0(%arg2: index):
// CHECK-NEXT: tensor.yield %arg1 : f32
// CHECK-NEXT: } : tensor<4xf32> to tensor<7xf32>
// CHECK-NEXT: %cast = tensor.cast %padded : tensor<7xf32> to tensor<?xf32>
// CHECK-NEXT: return %cast
func.func @pad(%t: tensor<4xf32>, %x: f32) -> tensor<?xf32> {
  %c1 = arith.constant 1 : index
  %0 = tensor.pad %t low[0] high[0] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<4xf32> to tensor<4xf32>
  %1 = tensor.cast %0 : tensor<4xf32> to tensor<?xf32>
  %2 = tensor.pad %1 low[%c1] high[2] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<?xf32> to tensor<?xf32>
  return %2 : tensor<?xf32>
}

// CHECK-LABEL: @pad_stays(
// CHECK-NEXT: %c9223372036854775807 = arith.constant 9223372036854775807 : index
// CHECK-NEXT: %padded = tensor.pad %arg0 nofold low[0] high[0] {
// CHECK-NEXT: ^bb0(%arg2: index):
// CHECK-NEXT: tensor.yield %arg1 : f32
// CHECK-NEXT: } : tensor<4xf32> to tensor<4xf32>
// CHECK-NEXT: %padded_0 = tensor.pad %padded low[%c9223372036854775807] high[0] {
// CHECK-NEXT: ^bb0(%arg2: index):
// CHECK-NEXT: tensor.yield %arg1 : f32
// CHECK-NEXT: } : tensor<4xf32> to tensor<?xf32>
// CHECK-NEXT: return %padded_0
func.func @pad_stays(%t: tensor<4xf32>, %x: f32) -> tensor<?xf32> {
  %0 = tensor.pad %t nofold low[0] high[0] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<4xf32> to tensor<4xf32>
  %huge = arith.constant 9223372036854775807 : index
  %1 = tensor.pad %0 low[%huge] high[0] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<4xf32> to tensor<?xf32>
  return %1 : tensor<?xf32>
}
