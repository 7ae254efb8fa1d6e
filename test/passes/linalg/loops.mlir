// RUN: toy-opt %s --convert-linalg-to-loops | FileCheck %s --check-prefixes=CHECK,SCF
// RUN: toy-opt %s --convert-linalg-to-affine-loops | FileCheck %s --check-prefixes=CHECK,AFFINE
// RUN: toy-opt %s --convert-linalg-to-parallel-loops | FileCheck %s --check-prefixes=CHECK,PARALLEL

// CHECK-LABEL: @matmul(
// CHECK: %[[ROWS:.*]] = memref.dim %arg0
// SCF-NEXT: scf.for %[[I:.*]] = %c0 to %[[ROWS]]
// SCF-NEXT: scf.for %[[J:.*]] = %c0 to %c4
// SCF-NEXT: scf.for %[[K:.*]] = %c0 to %c3
// AFFINE-NEXT: affine.for %[[I:.*]] = 0 to %[[ROWS]]
// AFFINE-NEXT: affine.for %[[J:.*]] = 0 to 4
// AFFINE-NEXT: affine.for %[[K:.*]] = 0 to 3
// PARALLEL-NEXT: scf.parallel (%[[I:.*]], %[[J:.*]]) = (%c0, %c0) to (%[[ROWS]], %c4)
// PARALLEL-NEXT: scf.for %[[K:.*]] = %c0 to %c3
// CHECK-NEXT: load %arg0[%[[I]], %[[K]]]
// CHECK-NEXT: load %arg1[%[[K]], %[[J]]]
// CHECK-NEXT: load %arg2[%[[I]], %[[J]]]
// CHECK-NEXT: arith.mulf
// CHECK-NEXT: %[[SUM:.*]] = arith.addf
// CHECK-NEXT: store %[[SUM]], %arg2[%[[I]], %[[J]]]
func.func @matmul(%a: memref<?x3xf32>, %b: memref<3x4xf32>, %c: memref<?x4xf32>) {
  linalg.matmul ins(%a, %b : memref<?x3xf32>, memref<3x4xf32>) outs(%c : memref<?x4xf32>)
  return
}

// CHECK-LABEL: @window(
// CHECK: %[[AT:.*]] = affine.apply
// CHECK-NEXT: load %arg0[%[[AT]]]
func.func @window(%image: memref<5xf32>, %filter: memref<2xf32>, %out: memref<4xf32>) {
  linalg.conv_1d ins(%image, %filter : memref<5xf32>, memref<2xf32>) outs(%out : memref<4xf32>)
  return
}

// CHECK-LABEL: @counter(
// CHECK-NOT: load
// CHECK: store %arg1, %arg0[%arg1]
func.func @counter(%out: memref<4xindex>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%out : memref<4xindex>) {
  ^bb0(%old: index):
    %i = linalg.index 0 : index
    linalg.yield %i : index
  }
  return
}

// CHECK-LABEL: @no_loops(
// CHECK-NEXT: store %arg1, %arg0[]
func.func @no_loops(%out: memref<f32>, %x: f32) {
  linalg.fill ins(%x : f32) outs(%out : memref<f32>)
  return
}

// CHECK-LABEL: @size_is_no_symbol(
// AFFINE: memref.alloca
// AFFINE-NEXT: scf.for
func.func @size_is_no_symbol(%sizes: memref<index>, %x: f32, %n: index) {
  scf.for %i = %n to %n step %n {
    %size = memref.load %sizes[] : memref<index>
    %out = memref.alloca(%size) : memref<?xf32>
    linalg.fill ins(%x : f32) outs(%out : memref<?xf32>)
  }
  return
}

// CHECK-LABEL: @tensors_stay(
// CHECK-NEXT: linalg.fill
func.func @tensors_stay(%t: tensor<4xf32>, %x: f32) -> tensor<4xf32> {
  %new = linalg.fill ins(%x : f32) outs(%t : tensor<4xf32>) -> tensor<4xf32>
  return %new : tensor<4xf32>
}
