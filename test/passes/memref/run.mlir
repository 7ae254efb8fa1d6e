// REQUIRES: jit
// DEFINE: %{run} = toy-runner -e main --entry-point-result=void | FileCheck %s
// RUN: toy-opt %s --normalize-memrefs | %{run}
// RUN: toy-opt %s --normalize-memrefs --fold-memref-alias-ops --affine-fold-memref-alias-ops \
// RUN:   --affine-parallelize=parallel-reductions > %t
// RUN: not grep -E 'subview|_shape|iter_args' %t
// RUN: cat %t | %{run}

!Tiles = memref<?x5xi64, affine_map<(d0, d1) -> (d0 floordiv 2, d1 floordiv 4, d0 mod 2, d1 mod 4)>>

func.func @fill(%m: !Tiles) {
  affine.for %i = 0 to 3 {
    affine.for %j = 0 to 5 {
      %position = affine.apply affine_map<(d0, d1) -> (d0 * 10 + d1)>(%i, %j)
      %x = arith.index_cast %position : index to i64
      affine.store %x, %m[%i, %j] : !Tiles
    }
  }
  return
}

func.func @main() {
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %start = arith.constant 1000 : i64
  %tiles = memref.alloc(%c3) : !Tiles
  call @fill(%tiles) : (!Tiles) -> ()
  %rows = memref.alloc() : memref<3x5xi64>
  affine.for %i = 0 to 3 {
    affine.for %j = 0 to 5 {
      %x = memref.load %tiles[%i, %j] : !Tiles
      affine.store %x, %rows[%i, %j] : memref<3x5xi64>
    }
  }

  // CHECK: 1057
  %flat = memref.collapse_shape %rows [[0, 1]] : memref<3x5xi64> into memref<15xi64>
  %even = memref.subview %flat[2] [4] [4] : memref<15xi64> to memref<4xi64, strided<[4], offset: 2>>
  %sum = affine.for %i = 0 to 4 iter_args(%partial = %start) -> i64 {
    %x = affine.load %even[%i] : memref<4xi64, strided<[4], offset: 2>>
    %more = arith.addi %partial, %x : i64
    affine.yield %more : i64
  }
  vector.print %sum : i64

  // CHECK-NEXT: ( 4, 10 )
  %other = memref.expand_shape %flat [[0, 1]] output_shape [5, 3] : memref<15xi64> into memref<5x3xi64>
  %pair = vector.load %other[%c1, %c1] : memref<5x3xi64>, vector<2xi64>
  vector.print %pair : vector<2xi64>

  // CHECK-NEXT: ( 13, 23 )
  %column = memref.subview %rows[0, 3] [3, 1] [1, 1] : memref<3x5xi64> to memref<3xi64, strided<[5], offset: 3>>
  %ends = vector.transfer_read %column[%c1], %start {in_bounds = [true]} : memref<3xi64, strided<[5], offset: 3>>, vector<2xi64>
  vector.print %ends : vector<2xi64>
  return
}
