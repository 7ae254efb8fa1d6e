// Views give the same elements whether they are lowered directly, expanded or canonicalized first.
// RUN: toy-opt %s --lower-to-llvm | toy-runner -e main --entry-point-result=void | FileCheck %s --match-full-lines
// RUN: toy-opt %s --expand-strided-metadata --lower-to-llvm | toy-runner -e main --entry-point-result=void | FileCheck %s --match-full-lines
// RUN: toy-opt %s --inline --canonicalize --lower-to-llvm | toy-runner -e main --entry-point-result=void | FileCheck %s --match-full-lines

!row = memref<?xi64, strided<[?], offset: ?>>
!grid = memref<?x?xi64, strided<[?, ?], offset: ?>>

func.func private @printI64(i64)
func.func private @printComma()
func.func private @printNewline()

memref.global "private" constant @numbers : memref<3x4xi64>
    = dense<[[0, 1, 2, 3], [4, 5, 6, 7], [8, 9, 10, 11]]>

func.func private @print(%any: memref<*xi64>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %grid = memref.cast %any : memref<*xi64> to !grid
  %rows = memref.dim %any, %c0 : memref<*xi64>
  %columns = memref.dim %grid, %c1 : !grid
  scf.for %i = %c0 to %rows step %c1 {
    scf.for %j = %c0 to %columns step %c1 {
      %element = memref.load %grid[%i, %j] : !grid
      func.call @printI64(%element) : (i64) -> ()
      func.call @printComma() : () -> ()
    }
  }
  call @printNewline() : () -> ()
  return
}

func.func private @show(%grid: !grid) {
  %any = memref.cast %grid : !grid to memref<*xi64>
  call @print(%any) : (memref<*xi64>) -> ()
  return
}

func.func private @slices(%all: !grid, %one: index, %two: index, %back: index) {
  // CHECK: 5, 7, 9, 11,
  %odd = memref.subview %all[%one, 1] [%two, %two] [1, %two] : !grid to !grid
  call @show(%odd) : (!grid) -> ()

  // CHECK-NEXT: 5, 9, 7, 11,
  %flipped = memref.transpose %odd (i, j) -> (j, i) : !grid to !grid
  call @show(%flipped) : (!grid) -> ()

  // CHECK-NEXT: 10, 6,
  %upward = memref.subview %all[2, %two] [%two, 1] [%back, 1] : !grid to !row
  %expanded = memref.expand_shape %upward [[0, 1]] output_shape [%one, %two] : !row into !grid
  call @show(%expanded) : (!grid) -> ()

  // The last dimension turns out to have size 1, so its stride is not that of the group.
  // CHECK-NEXT: 1, 5,
  %column = memref.subview %all[0, 1] [%two, %one] [1, 1] : !grid to !grid
  %flat = memref.collapse_shape %column [[0, 1]] : !grid into !row
  %again = memref.expand_shape %flat [[0, 1]] output_shape [%one, %two] : !row into !grid
  call @show(%again) : (!grid) -> ()

  // CHECK-NEXT: 5, 6, 9, 10,
  %buffer, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %odd
      : !grid -> memref<i64>, index, index, index, index, index
  %dense = memref.reinterpret_cast %buffer to offset: [%offset], sizes: [%sizes#0, %sizes#1],
      strides: [%strides#0, %one] : memref<i64> to !grid
  call @show(%dense) : (!grid) -> ()
  return
}

func.func private @copies(%all: !grid, %two: index) {
  // CHECK-NEXT: 1, 3, 9, 11,
  %corners = memref.subview %all[0, 1] [%two, %two] [2, 2] : !grid to !grid
  %packed = memref.alloc(%two, %two) {alignment = 64} : memref<?x?xi64>
  %any = memref.cast %packed : memref<?x?xi64> to memref<*xi64>
  memref.copy %corners, %any : !grid to memref<*xi64>
  call @print(%any) : (memref<*xi64>) -> ()

  // CHECK-NEXT: 1, 9, 3, 11,
  %spread = memref.alloca() : memref<2x2xi64, strided<[1, 5], offset: 3>>
  %spread_any = memref.cast %spread : memref<2x2xi64, strided<[1, 5], offset: 3>> to memref<*xi64>
  memref.copy %any, %spread_any : memref<*xi64> to memref<*xi64>
  %flipped = memref.transpose %spread (i, j) -> (j, i)
      : memref<2x2xi64, strided<[1, 5], offset: 3>> to memref<2x2xi64, strided<[5, 1], offset: 3>>
  %shown = memref.cast %flipped : memref<2x2xi64, strided<[5, 1], offset: 3>> to !grid
  call @show(%shown) : (!grid) -> ()
  memref.dealloc %any : memref<*xi64>
  return
}

func.func private @reshapes(%numbers: memref<3x4xi64>, %two: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %rows = arith.constant 6 : i32
  %columns = arith.constant 2 : i32
  %sizes = memref.alloca(%two) : memref<?xi32>
  memref.store %rows, %sizes[%c0] : memref<?xi32>
  memref.store %columns, %sizes[%c1] : memref<?xi32>

  // CHECK-NEXT: 1, 3, 5,
  %any = memref.reshape %numbers(%sizes) : (memref<3x4xi64>, memref<?xi32>) -> memref<*xi64>
  %pairs = memref.cast %any : memref<*xi64> to !grid
  %seconds = memref.subview %pairs[0, 1] [3, 1] [1, 1] : !grid to memref<3x1xi64, strided<[?, ?], offset: ?>>
  %shown = memref.cast %seconds : memref<3x1xi64, strided<[?, ?], offset: ?>> to !grid
  call @show(%shown) : (!grid) -> ()

  // CHECK-NEXT: 2, 3, 4, 5,
  %both = memref.cast %sizes : memref<?xi32> to memref<2xi32>
  %ranked = memref.reshape %numbers(%both) : (memref<3x4xi64>, memref<2xi32>) -> memref<?x?xi64>
  %bytes = memref.alloc() : memref<96xi8>
  %grown_size = arith.constant 4096 : index
  %whole = memref.view %bytes[%c0][] : memref<96xi8> to memref<6x2xi64>
  memref.copy %ranked, %whole : memref<?x?xi64> to memref<6x2xi64>
  %grown = memref.realloc %bytes(%grown_size) : memref<96xi8> to memref<?xi8>
  %c16 = arith.constant 16 : index
  %part = memref.view %grown[%c16][%two] : memref<?xi8> to memref<?x2xi64>
  %part_shown = memref.cast %part : memref<?x2xi64> to !grid
  call @show(%part_shown) : (!grid) -> ()
  memref.dealloc %grown : memref<?xi8>
  return
}

func.func @main() {
  %one = arith.constant 1 : index
  %two = arith.constant 2 : index
  %back = arith.constant -1 : index
  %numbers = memref.get_global @numbers : memref<3x4xi64>
  %all = memref.cast %numbers : memref<3x4xi64> to !grid
  call @slices(%all, %one, %two, %back) : (!grid, index, index, index) -> ()
  call @copies(%all, %two) : (!grid, index) -> ()
  call @reshapes(%numbers, %two) : (memref<3x4xi64>, index) -> ()
  return
}
