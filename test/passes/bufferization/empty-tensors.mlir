// RUN: toy-opt %s --eliminate-empty-tensors | FileCheck %s
// RUN: toy-opt %s --empty-tensor-to-alloc-tensor | FileCheck %s --check-prefix=ALLOC --implicit-check-not=tensor.empty

!Part = tensor<2xf32>

// ALLOC: bufferization.alloc_tensor(%arg2) : tensor<?xf32>
// CHECK-LABEL: @computed_in_its_place(
// CHECK-NEXT: %[[PLACE:.*]] = tensor.extract_slice %arg0[1] [%arg2] [1]
// CHECK-NEXT: linalg.fill {{.*}} outs(%[[PLACE]]
func.func @computed_in_its_place(%t: tensor<4xf32>, %x: f32, %n: index) -> tensor<4xf32> {
  %empty = tensor.empty(%n) : tensor<?xf32>
  %filled = linalg.fill ins(%x : f32) outs(%empty : tensor<?xf32>) -> tensor<?xf32>
  %part = tensor.insert %x into %filled[%n] : tensor<?xf32>
  %new = tensor.insert_slice %part into %t[1] [%n] [1] : tensor<?xf32> into tensor<4xf32>
  return %new : tensor<4xf32>
}

// CHECK-LABEL: @place_is_known_too_late(
// CHECK-NEXT: tensor.empty
func.func @place_is_known_too_late(%t: tensor<4xf32>, %x: f32, %i: index) -> tensor<4xf32> {
  %empty = tensor.empty() : !Part
  %part = linalg.fill ins(%x : f32) outs(%empty : !Part) -> !Part
  %offset = arith.addi %i, %i : index
  %new = tensor.insert_slice %part into %t[%offset] [2] [1] : !Part into tensor<4xf32>
  return %new : tensor<4xf32>
}

// CHECK-LABEL: @part_is_used_again(
// CHECK-NEXT: tensor.empty
func.func @part_is_used_again(%t: tensor<4xf32>, %x: f32) -> (tensor<4xf32>, !Part) {
  %empty = tensor.empty() : !Part
  %part = linalg.fill ins(%x : f32) outs(%empty : !Part) -> !Part
  %new = tensor.insert_slice %part into %t[0] [2] [1] : !Part into tensor<4xf32>
  return %new, %part : tensor<4xf32>, !Part
}
