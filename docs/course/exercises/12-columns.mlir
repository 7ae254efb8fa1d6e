// This should add up each column of the matrix, but it adds up each row. Change the maps and the iterator
// types.
//
// At first it fails with: expected string not found in input

func.func @column_sums(%matrix: tensor<3x3xf32>) -> tensor<3xf32> {
  %zeros = arith.constant dense<0.0> : tensor<3xf32>
  %sums = linalg.generic {
      // TODO
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%matrix : tensor<3x3xf32>) outs(%zeros : tensor<3xf32>) {
  ^bb0(%element: f32, %so_far: f32):
    %next = arith.addf %so_far, %element : f32
    linalg.yield %next : f32
  } -> tensor<3xf32>
  return %sums : tensor<3xf32>
}

// The results for [[1, 2, 3], [4, 5, 6], [7, 8, 9]] and for [[1, 0, 0], [1, 0, 0], [1, 0, 5]]:
// RUN: toy-opt %s -o %t
// RUN: cat %s %S/../Inputs/12-columns.mlir | toy-runner --entry-point-result=void | FileCheck %s --match-full-lines
// CHECK: ( 12, 15, 18 )
// CHECK-NEXT: ( 3, 0, 5 )

// The loop that the result does not mention must be the reduction.
// RUN: toy-opt %s --mlir-print-local-scope | FileCheck %s --check-prefix=IR
// IR: {{\(d0\)>\], iterator_types = \["parallel", "reduction"|\(d1\)>\], iterator_types = \["reduction", "parallel"}}
