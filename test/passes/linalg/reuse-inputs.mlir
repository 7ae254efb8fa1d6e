// RUN: toy-opt %s --linalg-reuse-inputs | FileCheck %s
// RUN: toy-opt %s --linalg-generalize-named-ops --linalg-fuse-elementwise-ops=recompute=false | FileCheck %s --check-prefix=ONCE

!t = tensor<4x4xf32>

// CHECK-LABEL: @chain(
// CHECK: %[[EMPTY:.*]] = tensor.empty
// CHECK: %[[A:.*]] = linalg.exp ins(%arg0 {{.*}} outs(%[[EMPTY]]
// CHECK: %[[B:.*]] = linalg.abs ins(%[[A]] {{.*}} outs(%[[A]]
// CHECK: %[[C:.*]] = linalg.transpose ins(%[[B]] {{.*}} outs(%[[EMPTY]]
// CHECK: linalg.exp ins(%[[C]] {{.*}} outs(%[[EMPTY]]
func.func @chain(%x: !t) -> (!t, !t) {
  %empty = tensor.empty() : !t
  %a = linalg.exp ins(%x : !t) outs(%empty : !t) -> !t
  %b = linalg.abs ins(%a : !t) outs(%empty : !t) -> !t
  %c = linalg.transpose ins(%b : !t) outs(%empty : !t) permutation = [1, 0]
  %d = linalg.exp ins(%c : !t) outs(%empty : !t) -> !t
  return %c, %d : !t, !t
}

// ONCE-LABEL: @into_a_product(
// ONCE-COUNT-2: linalg.generic
func.func @into_a_product(%x: !t) -> !t {
  %a = linalg.exp ins(%x : !t) outs(%x : !t) -> !t
  %b = linalg.matmul ins(%a, %x : !t, !t) outs(%x : !t) -> !t
  return %b : !t
}
