// RUN: toy-opt %s --affine-loop-normalize --mlir-print-local-scope | FileCheck %s --check-prefixes=CHECK,KEEP
// RUN: toy-opt %s --affine-loop-normalize=promote-single-iter --mlir-print-local-scope | FileCheck %s --check-prefixes=CHECK,PROMOTE

func.func private @use(index)

// CHECK-LABEL: @tiles(
// CHECK-NEXT: affine.for %[[I:.*]] = 0 to 8 {
// CHECK-NEXT: %[[TILE:.*]] = affine.apply affine_map<(d0) -> (d0 * 4 + 2)>(%[[I]])
// CHECK-NEXT: affine.for %[[J:.*]] = 0 to min affine_map<(d0) -> (4, -d0 + 32)>(%[[TILE]]) {
// CHECK-NEXT: %[[POINT:.*]] = affine.apply affine_map<(d0, d1) -> (d0 + d1)>(%[[TILE]], %[[J]])
// CHECK-NEXT: call @use(%[[POINT]])
func.func @tiles() {
  affine.for %i = 2 to 32 step 4 {
    affine.for %j = affine_map<(d0) -> (d0)>(%i) to min affine_map<(d0) -> (d0 + 4, 32)>(%i) {
      func.call @use(%j) : (index) -> ()
    }
  }
  return
}

// CHECK-LABEL: @parallel(
// CHECK-NEXT: affine.parallel (%[[I:.*]], %[[J:.*]]) = (0, 0) to (4, symbol(%arg0) ceildiv 3) {
// CHECK-NEXT: affine.apply affine_map<(d0) -> (d0 * 2 + 1)>(%[[I]])
// CHECK-NEXT: affine.apply affine_map<(d0) -> (d0 * 3)>(%[[J]])
func.func @parallel(%n: index) {
  affine.parallel (%i, %j) = (1, 0) to (8, symbol(%n)) step (2, 3) {
    func.call @use(%i) : (index) -> ()
    func.call @use(%j) : (index) -> ()
  }
  return
}

// CHECK-LABEL: @once(
// KEEP-NEXT: affine.for %{{.*}} = 0 to 1
// PROMOTE-NEXT: %[[I:.*]] = arith.constant 5
// PROMOTE-NEXT: %[[SUM:.*]] = arith.addi %arg0, %[[I]]
// PROMOTE-NEXT: return %[[SUM]]
func.func @once(%n: index) -> index {
  %r = affine.for %i = 5 to 7 step 2 iter_args(%sum = %n) -> index {
    %more = arith.addi %sum, %i : index
    affine.yield %more : index
  }
  return %r : index
}

// CHECK-LABEL: @stay(
// CHECK-NEXT: affine.for %{{.*}} = %arg0 to %arg1 {
// CHECK: affine.for %{{.*}} = max
func.func @stay(%m: index, %n: index) {
  affine.for %i = %m to %n {}
  affine.for %i = max affine_map<()[s0] -> (s0, 1)>()[%m] to 8 {}
  return
}
