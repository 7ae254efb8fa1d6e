// RUN: toy-opt %s --convert-linalg-to-affine-loops --affine-cache-tile --mlir-print-local-scope | FileCheck %s
// RUN: toy-opt %s --optimize-loops --mlir-print-local-scope | FileCheck %s --check-prefix=FAST
// RUN: not toy-opt %s --affine-cache-tile=reduction-tile-size=0 2>&1 | FileCheck %s --check-prefix=ZERO
// ZERO: a tile size must be from 1 to 4096

#transposed_a = affine_map<(i, j, k) -> (k, i)>
#b = affine_map<(i, j, k) -> (k, j)>
#c = affine_map<(i, j, k) -> (i, j)>

// CHECK-LABEL: @large(
// CHECK-NEXT: affine.for %[[ROW:.*]] = 0 to 1101 step 504
// CHECK-NEXT: affine.for %[[TERM:.*]] = 0 to 3000 step 1024
// CHECK-NEXT: affine.for %[[I:.*]] = 0 to min affine_map<(d0) -> (504, -d0 + 1101)>(%[[ROW]])
// CHECK-NEXT: affine.for %[[J:.*]] = 0 to 64
// CHECK-NEXT: affine.for %[[K:.*]] = 0 to min affine_map<(d0) -> (1024, -d0 + 3000)>(%[[TERM]])
// CHECK-DAG: %[[WHOLE_I:.*]] = affine.apply affine_map<(d0, d1) -> (d0 + d1)>(%[[ROW]], %[[I]])
// CHECK-DAG: %[[WHOLE_K:.*]] = affine.apply affine_map<(d0, d1) -> (d0 + d1)>(%[[TERM]], %[[K]])
// CHECK-NEXT: affine.load %arg0[%[[WHOLE_I]], %[[WHOLE_K]]]
// CHECK-NEXT: affine.load %arg1[%[[WHOLE_K]], %[[J]]]

// A tile is packed, vectorized and jammed as a whole nest is.
// FAST-LABEL: @large(
// FAST: memref.alloc() {{.*}} : memref<1024x16xf32>
// FAST: affine.for %{{.*}} = 0 to 64 step 16
// FAST: affine.for %{{.*}} = 0 to min {{.*}} step 2
// FAST: iter_args({{.*}}) -> (vector<16xf32>, vector<16xf32>)
func.func @large(%a: memref<1101x3000xf32>, %b: memref<3000x64xf32>, %c: memref<1101x64xf32> {llvm.noalias}) {
  linalg.matmul ins(%a, %b : memref<1101x3000xf32>, memref<3000x64xf32>) outs(%c : memref<1101x64xf32>)
  return
}

// Nothing is copied for a nest that does not run.
// CHECK-LABEL: @dynamic_transposed(
// CHECK: scf.if
// CHECK-NEXT: %[[BLOCK:.*]] = memref.alloc() {alignment = 64 : i64} : memref<504x1032xf64>
// CHECK-NEXT: affine.for {{.*}} step 504
// CHECK-NEXT: affine.for {{.*}} step 1024
// CHECK-NEXT: affine.for %[[K:.*]] = 0 to min {{.*}}(1024,
// CHECK-NEXT: affine.for %[[I:.*]] = 0 to min {{.*}}(504,
// CHECK: affine.load %arg0
// CHECK-NEXT: affine.store %{{.*}}, %[[BLOCK]][%[[I]], %[[K]]]
// CHECK: affine.for %[[I:.*]] = 0 to min {{.*}}(504,
// CHECK: affine.for %[[K:.*]] = 0 to min {{.*}}(1024,
// CHECK: affine.load %[[BLOCK]][%[[I]], %[[K]]]
// CHECK: memref.dealloc %[[BLOCK]]
func.func @dynamic_transposed(%a: memref<?x?xf64>, %b: memref<?x?xf64>, %c: memref<?x?xf64> {llvm.noalias}) {
  linalg.matmul indexing_maps = [#transposed_a, #b, #c] ins(%a, %b : memref<?x?xf64>, memref<?x?xf64>) outs(%c : memref<?x?xf64>)
  return
}

// CHECK-LABEL: @copied_whole(
// CHECK-NEXT: memref.alloc() {{.*}} : memref<512x528xf32>
// CHECK-NOT: step
func.func @copied_whole(%a: memref<512x512xf32>, %c: memref<512x512xf32> {llvm.noalias}) {
  linalg.matmul indexing_maps = [#transposed_a, #b, #c] ins(%a, %a : memref<512x512xf32>, memref<512x512xf32>) outs(%c : memref<512x512xf32>)
  return
}

// Only the first reduction loop is tiled, so the terms are added in the same order.
// CHECK-LABEL: @two_reductions(
// CHECK-NEXT: affine.for %{{.*}} = 0 to 100 step 16
// CHECK-NEXT: affine.for %{{.*}} = 0 to 40 {
// CHECK-NEXT: affine.for %{{.*}} = 0 to 48 {
// CHECK-NEXT: affine.for %{{.*}} = 0 to min
// CHECK-NEXT: affine.for %{{.*}} = 0 to 64 {
func.func @two_reductions(%a: memref<40x100x64xf32>, %b: memref<100x64x48xf32>, %c: memref<40x48xf32> {llvm.noalias}) {
  linalg.contract
      indexing_maps = [affine_map<(i, j, k, l) -> (i, k, l)>, affine_map<(i, j, k, l) -> (k, l, j)>, affine_map<(i, j, k, l) -> (i, j)>]
      ins(%a, %b : memref<40x100x64xf32>, memref<100x64x48xf32>) outs(%c : memref<40x48xf32>)
  return
}

// CHECK-LABEL: @fits_in_the_cache(
// CHECK-NOT: {{step|alloc}}
func.func @fits_in_the_cache(%a: memref<16x2000xf32>, %b: memref<16x32xf32>, %c: memref<2000x32xf32> {llvm.noalias}) {
  linalg.matmul indexing_maps = [#transposed_a, #b, #c] ins(%a, %b : memref<16x2000xf32>, memref<16x32xf32>) outs(%c : memref<2000x32xf32>)
  return
}

// CHECK-LABEL: @two_tiles(
// CHECK-NOT: {{step|alloc}}
func.func @two_tiles(%a: memref<1000x1000xf32>, %c: memref<1000x1000xf32> {llvm.noalias}) {
  linalg.matmul ins(%a, %a : memref<1000x1000xf32>, memref<1000x1000xf32>) outs(%c : memref<1000x1000xf32>)
  return
}

// CHECK-LABEL: @nothing_is_read_again(
// CHECK-NOT: {{step|alloc}}
func.func @nothing_is_read_again(%a: memref<?x?x?xf32>, %x: memref<?x?xf32>, %y: memref<?x?xf32> {llvm.noalias}) {
  linalg.batch_matvec ins(%a, %x : memref<?x?x?xf32>, memref<?x?xf32>) outs(%y : memref<?x?xf32>)
  return
}

// CHECK-LABEL: @may_alias(
// CHECK-NOT: {{step|alloc}}
func.func @may_alias(%a: memref<?x?xf32>, %c: memref<?x?xf32>) {
  linalg.matmul ins(%a, %a : memref<?x?xf32>, memref<?x?xf32>) outs(%c : memref<?x?xf32>)
  return
}
