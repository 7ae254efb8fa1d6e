// Return the table whose element at [i, j] is a[i] - b[j], with one `linalg.generic`. It has three
// operands, so it needs three maps, and its block has three arguments.
//
// At first it fails with: use of undeclared SSA value name

func.func @differences(%a: tensor<2xf32>, %b: tensor<3xf32>) -> tensor<2x3xf32> {
  // A tensor with a shape and no particular elements, for `outs`.
  %empty = tensor.empty() : tensor<2x3xf32>
  // TODO: define %table. Floats are subtracted by `arith.subf`.
  return %table : tensor<2x3xf32>
}

// The results for ([10, 20], [1, 2, 3]) and for ([0, 5], [1, 2, 3]):
// RUN: toy-opt %s -o %t
// RUN: cat %s %S/../Inputs/12-table.mlir | toy-runner --entry-point-result=void | FileCheck %s --match-full-lines
// CHECK: ( ( 9, 8, 7 ), ( 19, 18, 17 ) )
// CHECK-NEXT: ( ( -1, -2, -3 ), ( 4, 3, 2 ) )

// RUN: FileCheck %s --input-file=%t --check-prefix=IR
// IR: linalg.generic
