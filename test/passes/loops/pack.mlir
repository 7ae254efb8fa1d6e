// RUN: toy-opt %s --convert-linalg-to-affine-loops --affine-data-copy-generate | FileCheck %s

// CHECK-LABEL: @large(
// CHECK: %[[PANEL:.*]] = memref.alloc() {alignment = 64 : i64} : memref<300x16xf32>
// CHECK-NEXT: affine.for %{{.*}} = 0 to 96 step 16
// CHECK-NEXT: affine.for %[[K:.*]] = 0 to 300
// CHECK-NEXT: affine.for %[[J:.*]] = 0 to 16
// CHECK: affine.load %arg1
// CHECK-NEXT: affine.store %{{.*}}, %[[PANEL]][%[[K]], %[[J]]]
// CHECK: affine.for %{{.*}} = 0 to 50
// CHECK: affine.load %[[PANEL]]
// CHECK: affine.for %{{.*}} = 0 to 50
// CHECK-NEXT: affine.for %{{.*}} = 96 to 99
// CHECK: memref.dealloc %[[PANEL]]
func.func @large(%a: memref<50x300xf32>, %b: memref<300x99xf32>, %c: memref<50x99xf32> {llvm.noalias}) {
  linalg.matmul ins(%a, %b : memref<50x300xf32>, memref<300x99xf32>) outs(%c : memref<50x99xf32>)
  return
}

// CHECK-LABEL: @small(
// CHECK-NOT: memref.alloc
func.func @small(%a: memref<32x32xf32>, %c: memref<32x32xf32> {llvm.noalias}) {
  linalg.matmul ins(%a, %a : memref<32x32xf32>, memref<32x32xf32>) outs(%c : memref<32x32xf32>)
  return
}

// CHECK-LABEL: @may_alias(
// CHECK-NOT: memref.alloc
func.func @may_alias(%a: memref<300x300xf32>, %c: memref<300x300xf32>) {
  linalg.matmul ins(%a, %a : memref<300x300xf32>, memref<300x300xf32>) outs(%c : memref<300x300xf32>)
  return
}

// CHECK-LABEL: @transposed(
// CHECK: memref.alloc() {{.*}} : memref<9x9xf32>
func.func @transposed(%a: memref<9x9xf32>, %c: memref<9x9xf32> {llvm.noalias}) {
  linalg.matmul indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (j, k)>, affine_map<(i, j, k) -> (i, j)>]
      ins(%a, %a : memref<9x9xf32>, memref<9x9xf32>) outs(%c : memref<9x9xf32>)
  return
}

// Nothing is copied for a nest that does not run.
// CHECK-LABEL: @dynamic(
// CHECK: scf.if
// CHECK: memref.alloc(%{{.*}}) {{.*}} : memref<?x8xf64>
func.func @dynamic(%a: memref<?x?xf64>, %b: memref<?x?xf64>, %c: memref<?x?xf64> {llvm.noalias}) {
  linalg.matmul ins(%a, %b : memref<?x?xf64>, memref<?x?xf64>) outs(%c : memref<?x?xf64>)
  return
}
