// RUN: toy-opt %s --split-input-file --allow-unregistered-dialect | FileCheck %s --enable-var-scope

#next = affine_map<(d0) -> (d0 + 1)>

// This comment stays.
// CHECK:       #[[$MAP:.+]] = affine_map<(d0) -> (d0 + 1)>
// CHECK-LABEL: func.func @loops(
// CHECK-SAME:      %[[ARG0:[^ ,]+]]: index) -> index {
// CHECK-NEXT:    %[[V0:.+]] = affine.apply #[[$MAP]](%[[ARG0]])
// CHECK-NEXT:    scf.for %[[ARG1:[^ ,]+]] = %[[ARG0]] to %[[V0]] step %[[ARG0]] {
// CHECK-NEXT:      "some.use"(%[[ARG1]]) : (index) -> ()
// CHECK-NEXT:    }
// CHECK-NEXT:    scf.for %[[ARG1:[^ ,]+]] = %[[ARG0]] to %[[V0]] step %[[ARG0]] {
// CHECK-NEXT:      "some.use"(%[[ARG1]]) : (index) -> ()
// CHECK-NEXT:    }
// CHECK-NEXT:    cf.br ^[[BB1:[^ ,]+]](%[[V0]] : index)
// CHECK-NEXT:  ^[[BB1]](%[[V1:[^ ,]+]]: index):  // pred: ^[[BB0:[^ ,]+]]
// CHECK-NEXT:    return %[[V1]] : index
// CHECK-NEXT:  }
func.func @loops(%n: index) -> index {
  %0 = affine.apply #next(%n)
  scf.for %i = %n to %0 step %n {
    "some.use"(%i) : (index) -> ()
  }
  scf.for %j = %n to %0 step %n {
    "some.use"(%j) : (index) -> ()
  }
  cf.br ^exit(%0 : index)
^exit(%r: index):
  return %r : index
}

// -----

// CHECK-LABEL: module @outer {
module @outer {
  // CHECK-LABEL:   func.func @special() {
  // CHECK-NEXT:      "some.op"() {a = {{\[\[}}1]], b = "{{[{][{]}}%x}} CHECK{{[:]}} RUN{{[:]}} // ----{{[-]}} expected{{[-]}}error"} : () -> ()
  // CHECK-NEXT:      return
  // CHECK-NEXT:    }
  // CHECK-NEXT:  }
  func.func @special() {
    "some.op"() {a = [[1]], b = "{{%x}} \43HECK: \52UN: // \2D---- \65xpected-error"} : () -> ()
    return
  }
}
