// A fold puts a loop's variable in a symbol's place. Whichever pass folds, the op is mended.
// RUN: toy-opt %s --canonicalize | toy-opt --mlir-print-local-scope | FileCheck %s
// RUN: toy-opt %s --fold-memref-alias-ops | toy-opt --mlir-print-local-scope | FileCheck %s
// RUN: toy-opt %s --affine-fold-memref-alias-ops | toy-opt --mlir-print-local-scope | FileCheck %s

// A product cannot have two dimensions.
// CHECK-LABEL: @f(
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

// What is computed from the variable becomes a dimension too.
// CHECK-LABEL: @indirect(
// CHECK: affine.apply affine_map<(d0) -> ({{.*}} + 1)>
func.func @indirect() {
  %z = arith.constant 0 : index
  affine.for %i = 0 to 8 {
    %same = arith.addi %i, %z : index
    %twice = affine.apply affine_map<(d) -> (d * 2)>(%same)
    %next = affine.apply affine_map<()[s] -> (s + 1)>()[%twice]
    func.call @f(%next) : (index) -> ()
  }
  return
}
