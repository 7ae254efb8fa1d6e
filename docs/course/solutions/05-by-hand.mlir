// Be the front end. Write the IR of this Toy function:
//
//   def twist(a, b) { return transpose(a + b) * transpose(a); }

toy.func private @twist(%a: tensor<*xf64>, %b: tensor<*xf64>) -> tensor<*xf64> {
  %sum = toy.add %a, %b : tensor<*xf64>
  %left = toy.transpose(%sum : tensor<*xf64>) to tensor<*xf64>
  %right = toy.transpose(%a : tensor<*xf64>) to tensor<*xf64>
  %result = toy.mul %left, %right : tensor<*xf64>
  toy.return %result : tensor<*xf64>
}

// The results for ([[2, 3]], [[10, 20]]) and for ([[4], [5]], [[1], [2]]):
// RUN: toy-opt %s -o %t
// RUN: cat %s %S/../Inputs/05-by-hand.mlir | toyc -x mlir - | FileCheck %s --match-full-lines
// CHECK:      24.000000
// CHECK-NEXT: 69.000000
// CHECK-NEXT: 20.000000 35.000000
