// RUN: fixed-opt %s --canonicalize | FileCheck %s

!q = !fixed.number<4>

// CHECK-LABEL: @simplify(
// CHECK-DAG: %[[ZERO:.*]] = fixed.constant 0 : !fixed.number<4>
// CHECK-DAG: %[[SUM:.*]] = fixed.constant 48 : !fixed.number<4>
// CHECK: return %[[SUM]], %arg1, %[[ZERO]]
func.func @simplify(%x: !q, %y: !q) -> (!q, !q, !q) {
  %half = fixed.constant 24 : !q
  %sum = fixed.add %half, %half : !q
  %both = fixed.add %x, %y : !q
  %rest = fixed.sub %both, %x : !q
  %nothing = fixed.sub %y, %y : !q
  return %sum, %rest, %nothing : !q, !q, !q
}
