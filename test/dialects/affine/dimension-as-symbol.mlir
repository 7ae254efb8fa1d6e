// A fold puts a loop's variable in a symbol's place, and a product cannot have two dimensions.
// RUN: toy-opt %s --canonicalize | toy-opt --mlir-print-local-scope | FileCheck %s

// CHECK: affine.for %[[I:.*]] = 0 to 8
// CHECK-NEXT: affine.for %[[J:.*]] = 0 to 8
// CHECK-NEXT: affine.min affine_map<(d0)[s0] -> (d0 * s0)>(%[[I]])[%[[J]]]
func.func @f(%n: index) {
  %z = arith.constant 0 : index
  affine.for %i = 0 to 8 {
    affine.for %j = 0 to 8 {
      %s = arith.addi %j, %z : index
      %p = affine.apply affine_map<(d)[s] -> (d * s)>(%i)[%s]
      func.call @f(%p) : (index) -> ()
    }
  }
  return
}
