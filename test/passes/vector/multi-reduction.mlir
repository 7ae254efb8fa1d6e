// RUN: toy-opt %s --lower-vector-multi-reduction | FileCheck %s
// RUN: toy-opt %s --lower-vector-multi-reduction=lowering-strategy=inner-reduction | FileCheck %s

// CHECK-LABEL: @rows(
// CHECK-NEXT: %[[COLUMNS:.*]] = vector.transpose %arg0, [1, 0]
// CHECK-NEXT: %[[FIRST:.*]] = vector.extract %[[COLUMNS]][0]
// CHECK-NEXT: %[[SUM:.*]] = arith.addf %arg1, %[[FIRST]]
// CHECK-NEXT: %[[SECOND:.*]] = vector.extract %[[COLUMNS]][1]
// CHECK-NEXT: arith.addf %[[SUM]], %[[SECOND]]
func.func @rows(%v: vector<3x2xf32>, %start: vector<3xf32>) -> vector<3xf32> {
  %sums = vector.multi_reduction <add>, %v, %start [1] : vector<3x2xf32> to vector<3xf32>
  return %sums : vector<3xf32>
}

// CHECK-LABEL: @all(
// CHECK-NEXT: %[[FLAT:.*]] = vector.shape_cast %arg0
// CHECK-NEXT: vector.reduction <mul>, %[[FLAT]], %arg1 : vector<6xf32>
func.func @all(%v: vector<3x2xf32>, %start: f32) -> f32 {
  %product = vector.multi_reduction <mul>, %v, %start [0, 1] : vector<3x2xf32> to f32
  return %product : f32
}

// CHECK-LABEL: @masked(
// CHECK-NEXT: arith.constant 127 : i8
// CHECK-NEXT: %[[NEUTRAL:.*]] = vector.broadcast
// CHECK-NEXT: arith.select %arg2, %arg0, %[[NEUTRAL]]
// CHECK-COUNT-2: arith.minsi
func.func @masked(%v: vector<2x[4]xi8>, %start: vector<[4]xi8>, %mask: vector<2x[4]xi1>) -> vector<[4]xi8> {
  %least = vector.mask %mask {
    vector.multi_reduction <minsi>, %v, %start [0] : vector<2x[4]xi8> to vector<[4]xi8>
  } : vector<2x[4]xi1> -> vector<[4]xi8>
  return %least : vector<[4]xi8>
}
