// RUN: toy-opt %s --lower-to-llvm | toy-runner -e main --entry-point-result=void | FileCheck %s --match-full-lines
// RUN: toy-opt %s --canonicalize --lower-to-llvm | toy-runner -e main --entry-point-result=void | FileCheck %s --match-full-lines
// RUN: toy-opt %s --lower-to-llvm | not toy-runner -e too_large --entry-point-result=void 2>&1 | FileCheck %s --check-prefix=FULL

func.func private @printI64(i64)
func.func private @printF64(f64)
func.func private @printNewline()

memref.global "private" @total : memref<i64> = dense<5>
memref.global "private" @scratch : memref<2xf64> = uninitialized {alignment = 32}

func.func private @print(%number: i64) {
  call @printI64(%number) : (i64) -> ()
  call @printNewline() : () -> ()
  return
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %three = arith.constant 3 : i64

  // CHECK: 0
  %page = memref.alloc(%c1) {alignment = 4096} : memref<?xi8>
  %address = memref.extract_aligned_pointer_as_index %page : memref<?xi8> -> index
  %c4096 = arith.constant 4096 : index
  %misalignment = arith.remui %address, %c4096 : index
  %bytes = arith.index_cast %misalignment : index to i64
  call @print(%bytes) : (i64) -> ()
  memref.dealloc %page : memref<?xi8>

  // Each update gives the element as it was before.
  // CHECK-NEXT: 5
  // CHECK-NEXT: 8
  // CHECK-NEXT: 24
  %total = memref.get_global @total : memref<i64>
  %first = memref.atomic_rmw addi %three, %total[] : (i64, memref<i64>) -> i64
  call @print(%first) : (i64) -> ()
  %second = memref.atomic_rmw muli %three, %total[] : (i64, memref<i64>) -> i64
  call @print(%second) : (i64) -> ()
  %third = memref.load %total[] : memref<i64>
  call @print(%third) : (i64) -> ()

  // CHECK-NEXT: 2.25
  %scratch = memref.get_global @scratch : memref<2xf64>
  %start = arith.constant 1.5 : f64
  memref.store %start, %scratch[%c1] : memref<2xf64>
  %before = memref.generic_atomic_rmw %scratch[%c1] : memref<2xf64> {
  ^bb0(%element: f64):
    %squared = arith.mulf %element, %element : f64
    memref.atomic_yield %squared : f64
  }
  %after = memref.load %scratch[%c1] : memref<2xf64>
  call @printF64(%after) : (f64) -> ()
  call @printNewline() : () -> ()

  // Together these buffers are far larger than a stack.
  // CHECK-NEXT: 12288
  %zero = arith.constant 0 : i64
  %sum = scf.for %i = %c0 to %c4096 step %c1 iter_args(%so_far = %zero) -> i64 {
    %next = memref.alloca_scope -> (i64) {
      %size = arith.addi %i, %c4096 : index
      %buffer = memref.alloca(%size) : memref<?xi64>
      scf.for %j = %c0 to %c4096 step %c4096 {
        memref.store %three, %buffer[%j] : memref<?xi64>
      }
      %read = memref.load %buffer[%c0] : memref<?xi64>
      %added = arith.addi %so_far, %read : i64
      memref.alloca_scope.return %added : i64
    }
    scf.yield %next : i64
  }
  call @print(%sum) : (i64) -> ()
  return
}

// The number of bytes is a multiple of 2^64.
// FULL: error: a memref could not be allocated
func.func @too_large() {
  %side = arith.constant 4294967296 : index
  %buffer = memref.alloc(%side, %side) : memref<?x?xf32>
  return
}
