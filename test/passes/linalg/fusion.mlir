// RUN: toy-opt %s --convert-elementwise-to-linalg --linalg-fuse-elementwise-ops --mlir-print-local-scope | FileCheck %s --implicit-check-not=linalg.generic

!T = tensor<2x2xi32>
#same = affine_map<(i, j) -> (i, j)>
#turned = affine_map<(i, j) -> (j, i)>
#row = affine_map<(i, j) -> (i)>
#each = {indexing_maps = [#same, #same], iterator_types = ["parallel", "parallel"]}
#total = {indexing_maps = [#same, #row], iterator_types = ["parallel", "reduction"]}
func.func private @log(i32)

// CHECK-LABEL: @chain_and_splat(
// CHECK: %[[TWO:.*]] = arith.constant 2 : i32
// CHECK: linalg.generic {{.*}} ins(%arg0, %arg1 :
// CHECK: %[[SUM:.*]] = arith.addi
// CHECK-NEXT: arith.divsi %[[TWO]], %[[SUM]]
func.func @chain_and_splat(%a: !T, %b: !T) -> !T {
  %two = arith.constant dense<2> : !T
  %sum = arith.addi %a, %b : !T
  %quotient = arith.divsi %two, %sum : !T
  return %quotient : !T
}

// The producer's first counter is the consumer's second.
// CHECK-LABEL: @counters_follow_the_maps(
// CHECK-NEXT: linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d1, d0)>, affine_map<(d0, d1) -> (d0)>], iterator_types = ["parallel", "reduction"]} ins(%arg0
// CHECK-NEXT: ^bb0
// CHECK-NEXT: linalg.index 1
func.func @counters_follow_the_maps(%a: !T, %sums: tensor<2xi32>) -> tensor<2xi32> {
  %turned = linalg.generic {indexing_maps = [#same, #turned], iterator_types = ["parallel", "parallel"]} ins(%a : !T) outs(%a : !T) {
  ^bb0(%x: i32, %old: i32):
    %i = linalg.index 0 : index
    %n = arith.index_cast %i : index to i32
    %y = arith.muli %x, %n : i32
    linalg.yield %y : i32
  } -> !T
  %new = linalg.generic #total ins(%turned : !T) outs(%sums : tensor<2xi32>) {
  ^bb0(%x: i32, %old: i32):
    %y = arith.addi %x, %old : i32
    linalg.yield %y : i32
  } -> tensor<2xi32>
  return %new : tensor<2xi32>
}

// CHECK-LABEL: @producer_is_used_again(
// CHECK-COUNT-2: linalg.generic
func.func @producer_is_used_again(%a: !T, %b: !T) -> (!T, !T) {
  %sum = arith.addi %a, %b : !T
  %product = arith.muli %a, %sum : !T
  return %sum, %product : !T, !T
}

// CHECK-LABEL: @producer_reduces(
// CHECK-NEXT: linalg.matmul
// CHECK-NEXT: linalg.generic
func.func @producer_reduces(%a: !T, %b: !T) -> !T {
  %product = linalg.matmul ins(%a, %a : !T, !T) outs(%b : !T) -> !T
  %sum = arith.addi %a, %product : !T
  return %sum : !T
}

// CHECK-LABEL: @producer_has_effects(
// CHECK-COUNT-2: linalg.generic
func.func @producer_has_effects(%a: !T, %b: !T) -> !T {
  %logged = linalg.generic #each ins(%b : !T) outs(%b : !T) {
  ^bb0(%x: i32, %old: i32):
    func.call @log(%x) : (i32) -> ()
    linalg.yield %x : i32
  } -> !T
  %sum = arith.addi %a, %logged : !T
  return %sum : !T
}

// Without its input, the second loop would have no bound.
// CHECK-LABEL: @splat_gives_a_bound(
// CHECK: linalg.generic {{.*}} ins(%cst
func.func @splat_gives_a_bound(%sums: tensor<2xi32>) -> tensor<2xi32> {
  %ones = arith.constant dense<1> : !T
  %new = linalg.generic #total ins(%ones : !T) outs(%sums : tensor<2xi32>) {
  ^bb0(%x: i32, %old: i32):
    %y = arith.addi %x, %old : i32
    linalg.yield %y : i32
  } -> tensor<2xi32>
  return %new : tensor<2xi32>
}
