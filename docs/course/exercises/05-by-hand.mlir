// Be the front end. Write the IR of this Toy function:
//
//   def twist(a, b) { return transpose(a + b) * transpose(a); }
//
// At first it fails with: use of undeclared SSA value name

toy.func private @twist(%a: tensor<*xf64>, %b: tensor<*xf64>) -> tensor<*xf64> {
  // TODO: define %result.
  toy.return %result : tensor<*xf64>
}

// The results for ([[2, 3]], [[10, 20]]) and for ([[4], [5]], [[1], [2]]):
// RUN: toy-opt %s -o %t
// RUN: cat %s %S/../Inputs/05-by-hand.mlir | toyc -x mlir - | FileCheck %s --match-full-lines
// CHECK:      24.000000
// CHECK-NEXT: 69.000000
// CHECK-NEXT: 20.000000 35.000000
