// Fill `output` with the mirror image of `input`: each row in reverse. A subscript may be an expression
// such as `5 - %i`.

func.func @mirror(%input: memref<2x3xf64>, %output: memref<2x3xf64>) {
  affine.for %i = 0 to 2 {
    affine.for %j = 0 to 3 {
      %element = affine.load %input[%i, 2 - %j] : memref<2x3xf64>
      affine.store %element, %output[%i, %j] : memref<2x3xf64>
    }
  }
  return
}

// The result for [[1, 2, 3], [4, 5, 6]], and then for that result:
// RUN: toy-opt %s -o %t
// RUN: cat %s %S/../Inputs/08-mirror.mlir | toy-runner --entry-point-result=void | FileCheck %s --match-full-lines
// CHECK: ( ( 3, 2, 1 ), ( 6, 5, 4 ) )
// CHECK-NEXT: ( ( 1, 2, 3 ), ( 4, 5, 6 ) )

// RUN: FileCheck %s --input-file=%t --check-prefix=IR
// IR-COUNT-2: affine.for
