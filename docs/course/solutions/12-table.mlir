// Return the table whose element at [i, j] is a[i] - b[j], with one `linalg.generic`. It has three
// operands, so it needs three maps, and its block has three arguments.

func.func @differences(%a: tensor<2xf32>, %b: tensor<3xf32>) -> tensor<2x3xf32> {
  // A tensor with a shape and no particular elements, for `outs`.
  %empty = tensor.empty() : tensor<2x3xf32>
  %table = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%a, %b : tensor<2xf32>, tensor<3xf32>) outs(%empty : tensor<2x3xf32>) {
  ^bb0(%left: f32, %right: f32, %unused: f32):
    %difference = arith.subf %left, %right : f32
    linalg.yield %difference : f32
  } -> tensor<2x3xf32>
  return %table : tensor<2x3xf32>
}

// The results for ([10, 20], [1, 2, 3]) and for ([0, 5], [1, 2, 3]):
// RUN: toy-opt %s -o %t
// RUN: cat %s %S/../Inputs/12-table.mlir | toy-runner --entry-point-result=void | FileCheck %s --match-full-lines
// CHECK: ( ( 9, 8, 7 ), ( 19, 18, 17 ) )
// CHECK-NEXT: ( ( -1, -2, -3 ), ( 4, 3, 2 ) )

// RUN: FileCheck %s --input-file=%t --check-prefix=IR
// IR: linalg.generic
