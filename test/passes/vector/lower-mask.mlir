// RUN: toy-opt %s --lower-vector-mask | FileCheck %s

// CHECK-LABEL: @masked(
// CHECK-NEXT: %[[V:.*]] = vector.transfer_read %arg0[%arg1], %arg2, %arg3 :
// CHECK-NEXT: vector.transfer_write %[[V]], %arg0[%arg1], %arg3 :
// CHECK-NEXT: vector.mask %arg3 { vector.reduction
func.func @masked(%m: memref<?xf32>, %i: index, %zero: f32, %mask: vector<4xi1>) -> f32 {
  %v = vector.mask %mask { vector.transfer_read %m[%i], %zero : memref<?xf32>, vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  vector.mask %mask { vector.transfer_write %v, %m[%i] : vector<4xf32>, memref<?xf32> } : vector<4xi1>
  %sum = vector.mask %mask { vector.reduction <add>, %v : vector<4xf32> into f32 } : vector<4xi1> -> f32
  return %sum : f32
}
