// RUN: toy-opt %s --canonicalize --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: @no_lane(
// CHECK-NEXT: return %arg3, %arg1
func.func @no_lane(%m: memref<?xf32>, %t: tensor<8xf32>, %i: index, %v: vector<4xf32>, %places: vector<4xi32>) -> (vector<4xf32>, tensor<8xf32>) {
  %none = arith.constant dense<false> : vector<4xi1>
  %0 = vector.maskedload %m[%i], %none, %v : memref<?xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.compressstore %m[%i], %none, %v : memref<?xf32>, vector<4xi1>, vector<4xf32>
  %1 = vector.scatter %t[%i] [%places], %none, %v : tensor<8xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> -> tensor<8xf32>
  return %0, %1 : vector<4xf32>, tensor<8xf32>
}

// CHECK-LABEL: @every_lane(
// CHECK-NEXT: %cst = arith.constant dense<true> : vector<4xi1>
// CHECK-NEXT: %0 = vector.load %arg0[%arg2] : memref<?xf32>, vector<4xf32>
// CHECK-NEXT: vector.store %0, %arg0[%arg2] {alignment = 8 : i64} : memref<?xf32>, vector<4xf32>
// CHECK-NEXT: vector.maskedstore %arg1[%arg2], %cst, %0 : memref<?xf32, strided<[2]>>, vector<4xi1>, vector<4xf32>
// CHECK-NEXT: vector.transfer_write %arg3, %arg0[%arg2] : vector<4xf32>, memref<?xf32>
// CHECK-NEXT: return
func.func @every_lane(%m: memref<?xf32>, %strided: memref<?xf32, strided<[2]>>, %i: index, %v: vector<4xf32>) {
  %all = arith.constant dense<true> : vector<4xi1>
  %0 = vector.expandload %m[%i], %all, %v : memref<?xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.maskedstore %m[%i], %all, %0 {alignment = 8} : memref<?xf32>, vector<4xi1>, vector<4xf32>
  vector.maskedstore %strided[%i], %all, %0 : memref<?xf32, strided<[2]>>, vector<4xi1>, vector<4xf32>
  vector.transfer_write %v, %m[%i], %all : vector<4xf32>, memref<?xf32>
  return
}

// CHECK-LABEL: @consecutive(
// CHECK-NEXT: %cst = arith.constant dense<[1, 0]> : vector<2xi32>
// CHECK-NEXT: %0 = vector.maskedload %arg0[%arg1], %arg3, %arg2 : memref<?xf32>, vector<2xi1>, vector<2xf32> into vector<2xf32>
// CHECK-NEXT: vector.maskedstore %arg0[%arg1], %arg3, %0 : memref<?xf32>, vector<2xi1>, vector<2xf32>
// CHECK-NEXT: vector.scatter %arg0[%arg1] [%cst], %arg3, %0 : memref<?xf32>, vector<2xi32>, vector<2xi1>, vector<2xf32>
// CHECK-NEXT: return
func.func @consecutive(%m: memref<?xf32>, %i: index, %v: vector<2xf32>, %mask: vector<2xi1>) {
  %step = vector.step : vector<2xindex>
  %up = arith.constant dense<[0, 1]> : vector<2xi32>
  %down = arith.constant dense<[1, 0]> : vector<2xi32>
  %0 = vector.gather %m[%i] [%step], %mask, %v : memref<?xf32>, vector<2xindex>, vector<2xi1>, vector<2xf32> into vector<2xf32>
  vector.scatter %m[%i] [%up], %mask, %0 : memref<?xf32>, vector<2xi32>, vector<2xi1>, vector<2xf32>
  vector.scatter %m[%i] [%down], %mask, %0 : memref<?xf32>, vector<2xi32>, vector<2xi1>, vector<2xf32>
  return
}

// CHECK-LABEL: @in_bounds(
// CHECK-NEXT: %c0 = arith.constant 0 : index
// CHECK-NEXT: %c2 = arith.constant 2 : index
// CHECK-NEXT: vector.transfer_write %arg1, %arg0[%c2, %c0] {in_bounds = [true, true]} : vector<2x4xf32>, memref<4x4xf32>
// CHECK-NEXT: vector.transfer_write %arg1, %arg0[%c2, %c2] {in_bounds = [true, false]} : vector<2x4xf32>, memref<4x4xf32>
// CHECK-NEXT: vector.transfer_write %arg2, %arg0[%c0, %c0] : vector<[2]xf32>, memref<4x4xf32>
// CHECK-NEXT: return
func.func @in_bounds(%m: memref<4x4xf32>, %v: vector<2x4xf32>, %scalable: vector<[2]xf32>) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %cast = memref.cast %m : memref<4x4xf32> to memref<?x?xf32>
  vector.transfer_write %v, %cast[%c2, %c0] : vector<2x4xf32>, memref<?x?xf32>
  vector.transfer_write %v, %m[%c2, %c2] : vector<2x4xf32>, memref<4x4xf32>
  vector.transfer_write %scalable, %m[%c0, %c0] : vector<[2]xf32>, memref<4x4xf32>
  return
}

// CHECK-LABEL: @forwarded(
// CHECK-NEXT: return %arg1
func.func @forwarded(%t: tensor<8xf32>, %a: vector<4xf32>, %b: vector<4xf32>, %padding: f32) -> vector<4xf32> {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %cast = tensor.cast %t : tensor<8xf32> to tensor<?xf32>
  %0 = vector.transfer_write %a, %cast[%c0] : vector<4xf32>, tensor<?xf32>
  %1 = vector.transfer_write %b, %0[%c4] : vector<4xf32>, tensor<?xf32>
  %2 = vector.transfer_read %1[%c0], %padding : tensor<?xf32>, vector<4xf32>
  return %2 : vector<4xf32>
}

// The reads find padding, a later write, and lanes that were not written.
// CHECK-LABEL: @not_forwarded(
// CHECK-NEXT: %c0 = arith.constant 0 : index
// CHECK-NEXT: %c3 = arith.constant 3 : index
// CHECK-NEXT: %0 = vector.transfer_write %arg1, %arg0[%c0] {in_bounds = [true]} : vector<4xf32>, tensor<6xf32>
// CHECK-NEXT: %1 = vector.transfer_write %arg1, %0[%c3] : vector<4xf32>, tensor<6xf32>
// CHECK-NEXT: %2 = vector.transfer_read %1[%c3], %arg3 : tensor<6xf32>, vector<4xf32>
// CHECK-NEXT: %3 = vector.transfer_read %1[%c0], %arg3 {in_bounds = [true]} : tensor<6xf32>, vector<4xf32>
// CHECK-NEXT: %4 = vector.transfer_write %arg1, %arg0[%c0], %arg2 {in_bounds = [true]} : vector<4xf32>, tensor<6xf32>
// CHECK-NEXT: %5 = vector.transfer_read %4[%c0], %arg3 {in_bounds = [true]} : tensor<6xf32>, vector<4xf32>
// CHECK-NEXT: return %2, %3, %5
func.func @not_forwarded(%t: tensor<6xf32>, %v: vector<4xf32>, %mask: vector<4xi1>, %padding: f32) -> (vector<4xf32>, vector<4xf32>, vector<4xf32>) {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %0 = vector.transfer_write %v, %t[%c0] : vector<4xf32>, tensor<6xf32>
  %1 = vector.transfer_write %v, %0[%c3] : vector<4xf32>, tensor<6xf32>
  %2 = vector.transfer_read %1[%c3], %padding : tensor<6xf32>, vector<4xf32>
  %3 = vector.transfer_read %1[%c0], %padding : tensor<6xf32>, vector<4xf32>
  %4 = vector.transfer_write %v, %t[%c0], %mask : vector<4xf32>, tensor<6xf32>
  %5 = vector.transfer_read %4[%c0], %padding : tensor<6xf32>, vector<4xf32>
  return %2, %3, %5 : vector<4xf32>, vector<4xf32>, vector<4xf32>
}

// The last write puts padding where the mask is not set.
// CHECK-LABEL: @written_back(
// CHECK-NEXT: %c0 = arith.constant 0 : index
// CHECK-NEXT: %0 = vector.transfer_read %arg0[%c0], %arg3, %arg2 {in_bounds = [true]} : tensor<4xf32>, vector<4xf32>
// CHECK-NEXT: %1 = vector.transfer_write %0, %arg0[%c0] {in_bounds = [true]} : vector<4xf32>, tensor<4xf32>
// CHECK-NEXT: return %arg0, %arg0, %1
func.func @written_back(%t: tensor<4xf32>, %other: tensor<4xf32>, %mask: vector<4xi1>, %padding: f32) -> (tensor<4xf32>, tensor<4xf32>, tensor<4xf32>) {
  %c0 = arith.constant 0 : index
  %v = vector.transfer_read %t[%c0], %padding : tensor<4xf32>, vector<4xf32>
  %0 = vector.transfer_write %v, %t[%c0] : vector<4xf32>, tensor<4xf32>
  %1 = vector.transfer_write %v, %other[%c0] : vector<4xf32>, tensor<4xf32>
  %some = vector.transfer_read %t[%c0], %padding, %mask : tensor<4xf32>, vector<4xf32>
  %2 = vector.transfer_write %some, %t[%c0] : vector<4xf32>, tensor<4xf32>
  return %0, %1, %2 : tensor<4xf32>, tensor<4xf32>, tensor<4xf32>
}

// CHECK-LABEL: @dead_write(
// CHECK-NEXT: %0 = vector.transfer_write %arg1, %arg0[%arg4] : vector<4xf32>, tensor<?xf32>
// CHECK-NEXT: %1 = vector.transfer_write %arg2, %0[%arg3] : vector<4xf32>, tensor<?xf32>
// CHECK-NEXT: return %1
func.func @dead_write(%t: tensor<?xf32>, %a: vector<4xf32>, %b: vector<4xf32>, %i: index, %j: index) -> tensor<?xf32> {
  %0 = vector.transfer_write %a, %t[%i] : vector<4xf32>, tensor<?xf32>
  %1 = vector.transfer_write %a, %0[%j] : vector<4xf32>, tensor<?xf32>
  %2 = vector.transfer_write %b, %1[%i] : vector<4xf32>, tensor<?xf32>
  return %2 : tensor<?xf32>
}

// CHECK-LABEL: @masked_ops_stay(
// CHECK-NEXT: %0 = vector.transfer_write %arg1, %arg0[%arg4] {in_bounds = [true]} : vector<4xf32>, tensor<8xf32>
// CHECK-NEXT: %1 = vector.mask %arg3 { vector.transfer_read %0[%arg4], %arg5 : tensor<8xf32>, vector<4xf32> } : vector<4xi1> -> vector<4xf32>
// CHECK-NEXT: %2 = vector.mask %arg3 { vector.transfer_write %arg2, %0[%arg4] : vector<4xf32>, tensor<8xf32> } : vector<4xi1> -> tensor<8xf32>
// CHECK-NEXT: return %1, %2
func.func @masked_ops_stay(%t: tensor<8xf32>, %a: vector<4xf32>, %b: vector<4xf32>, %mask: vector<4xi1>, %i: index, %padding: f32) -> (vector<4xf32>, tensor<8xf32>) {
  %0 = vector.transfer_write %a, %t[%i] {in_bounds = [true]} : vector<4xf32>, tensor<8xf32>
  %1 = vector.mask %mask { vector.transfer_read %0[%i], %padding : tensor<8xf32>, vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  %2 = vector.mask %mask { vector.transfer_write %b, %0[%i] : vector<4xf32>, tensor<8xf32> } : vector<4xi1> -> tensor<8xf32>
  return %1, %2 : vector<4xf32>, tensor<8xf32>
}
