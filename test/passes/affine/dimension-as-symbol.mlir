// Each pass replaces an index with a loop's variable, which cannot stay in a symbol's place.
// RUN: toy-opt %s --affine-scalrep --mlir-print-local-scope | FileCheck %s --check-prefix=STORED
// RUN: toy-opt %s --affine-promote-accumulators --mlir-print-local-scope | FileCheck %s --check-prefix=STORED
// RUN: toy-opt %s --affine-loop-unroll=unroll-factor=-1 --mlir-print-local-scope | FileCheck %s --check-prefix=CARRIED
// RUN: toy-opt %s --affine-loop-normalize=promote-single-iter --mlir-print-local-scope | FileCheck %s --check-prefix=CARRIED

// STORED-LABEL: @stored(
// STORED: affine.min affine_map<()[s0] -> (s0 * s0)>
func.func @stored(%last: memref<index>) {
  affine.for %i = 0 to 8 {
    affine.store %i, %last[] : memref<index>
    %same = affine.load %last[] : memref<index>
    %square = affine.apply affine_map<()[s] -> (s * s)>()[%same]
    affine.store %square, %last[] : memref<index>
  }
  return
}

// CARRIED-LABEL: @carried(
// CARRIED: affine.apply affine_map<(d0) -> (d0 + 1)>
func.func @carried(%last: memref<index>) {
  affine.for %i = 0 to 8 {
    %result = affine.for %j = 0 to 1 iter_args(%same = %i) -> index {
      %next = affine.apply affine_map<()[s] -> (s + 1)>()[%same]
      affine.yield %next : index
    }
    affine.store %result, %last[] : memref<index>
  }
  return
}
