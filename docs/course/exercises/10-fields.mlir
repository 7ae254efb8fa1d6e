// The argument is a struct of a weight and of another struct, which holds a left and a right tensor.
// Return weight * right.
//
// At first it fails with: use of undeclared SSA value name

!pair = !toy.struct<tensor<*xf64>, tensor<*xf64>>
!weighted = !toy.struct<tensor<*xf64>, !pair>

toy.func private @weigh(%argument: !weighted) -> tensor<*xf64> {
  %weight = toy.struct_access %argument[0] : !weighted -> tensor<*xf64>
  // TODO: define %right.
  %result = toy.mul %weight, %right : tensor<*xf64>
  toy.return %result : tensor<*xf64>
}

// The results for {[[2]], {[[3]], [[5]]}} and for {[[10]], {[[7]], [[4]]}}:
// RUN: toy-opt %s -o %t
// RUN: cat %s %S/../Inputs/10-fields.mlir | toyc -x mlir - | FileCheck %s --match-full-lines
// CHECK: 10.000000
// CHECK-NEXT: 40.000000
