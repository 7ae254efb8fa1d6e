// RUN: toy-opt %s --canonicalize | FileCheck %s

// CHECK-LABEL: @known_size
// CHECK-NEXT: %[[SIZE:.*]] = arith.constant 7
// CHECK-NEXT: %[[BUFFER:.*]] = memref.alloc() {alignment = 8 : i64} : memref<7xf32>
// CHECK-NEXT: %[[CAST:.*]] = memref.cast %[[BUFFER]]
// CHECK-NEXT: return %[[CAST]], %[[SIZE]]
func.func @known_size() -> (memref<?xf32>, index) {
  %c0 = arith.constant 0 : index
  %c7 = arith.constant 7 : index
  %buffer = memref.alloc(%c7) {alignment = 8} : memref<?xf32>
  %size = memref.dim %buffer, %c0 : memref<?xf32>
  return %buffer, %size : memref<?xf32>, index
}

// CHECK-LABEL: @idle
// CHECK-NEXT: return
func.func @idle(%x: f32, %m: memref<?xf32>, %none: memref<0xf32>) {
  %cell = memref.alloc() : memref<f32>
  memref.store %x, %cell[] : memref<f32>
  memref.dealloc %cell : memref<f32>
  memref.copy %m, %m : memref<?xf32> to memref<?xf32>
  memref.copy %none, %m : memref<0xf32> to memref<?xf32>
  return
}

// CHECK-LABEL: @regroup
// CHECK-NEXT: memref.collapse_shape %arg0 {{\[}}[0], [1, 2]] : memref<2x3x5xf32> into memref<2x15xf32>
// CHECK-NEXT: return
func.func @regroup(%m: memref<2x3x5xf32>) -> memref<2x15xf32> {
  %flat = memref.collapse_shape %m [[0, 1, 2]] : memref<2x3x5xf32> into memref<30xf32>
  %rows = memref.expand_shape %flat [[0, 1]] output_shape [2, 15] : memref<30xf32> into memref<2x15xf32>
  return %rows : memref<2x15xf32>
}

// The first dimension stays although it has size 1 and the same unknown stride as the last.
// CHECK-LABEL: @dropped_dimension
// CHECK-NEXT: return %arg1
func.func @dropped_dimension(%m: memref<?x?x?xf32, strided<[?, ?, ?]>>, %n: index) -> index {
  %c1 = arith.constant 1 : index
  %part = memref.subview %m[0, 0, 0] [1, %n, 1] [1, 1, 1]
      : memref<?x?x?xf32, strided<[?, ?, ?]>> to memref<1x?xf32, strided<[?, ?]>>
  %size = memref.dim %part, %c1 : memref<1x?xf32, strided<[?, ?]>>
  return %size : index
}

// These would not verify if the constant were in the type, or if the two casts were one.
// CHECK-LABEL: @undefined_when_run
// CHECK: memref.alloc(%c-1)
// CHECK-COUNT-2: memref.cast
func.func @undefined_when_run(%m: memref<4xf32>) -> (memref<?xf32>, memref<5xf32>) {
  %negative = arith.constant -1 : index
  %buffer = memref.alloc(%negative) : memref<?xf32>
  %any = memref.cast %m : memref<4xf32> to memref<?xf32>
  %wrong = memref.cast %any : memref<?xf32> to memref<5xf32>
  return %buffer, %wrong : memref<?xf32>, memref<5xf32>
}

// The stored memref keeps its type; only the one that is stored to loses its cast.
// CHECK-LABEL: @store_of_cast
// CHECK-NEXT: %[[CAST:.*]] = memref.cast %arg0
// CHECK-NEXT: memref.store %[[CAST]], %arg1[%arg2]
func.func @store_of_cast(%m: memref<4xi8>, %table: memref<2xmemref<?xi8>>, %i: index) {
  %any = memref.cast %m : memref<4xi8> to memref<?xi8>
  %long = memref.cast %table : memref<2xmemref<?xi8>> to memref<?xmemref<?xi8>>
  memref.store %any, %long[%i] : memref<?xmemref<?xi8>>
  return
}

// The size is not read before the check that the dimension exists.
// CHECK-LABEL: @checked_size_of_a_reshape
// CHECK: cf.assert
// CHECK-NEXT: memref.dim
func.func @checked_size_of_a_reshape(%data: memref<?xf32>, %sizes: memref<?xindex>, %k: index, %fits: i1) -> index {
  %any = memref.reshape %data(%sizes) : (memref<?xf32>, memref<?xindex>) -> memref<*xf32>
  cf.assert %fits, "no such dimension"
  %size = memref.dim %any, %k : memref<*xf32>
  return %size : index
}
