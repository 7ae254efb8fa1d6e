// RUN: toy-opt %s --optimize | FileCheck %s

func.func private @bump(%counter: memref<i32>, %by: i32) {
  %0 = memref.load %counter[] : memref<i32>
  %1 = arith.addi %0, %by : i32
  memref.store %1, %counter[] : memref<i32>
  return
}

// CHECK-NOT: @bump
// CHECK-LABEL: @main
// CHECK-NEXT: %[[R:.*]] = arith.constant 42 : i32
// CHECK-NEXT: return %[[R]]
func.func @main() -> i32 {
  %zero = arith.constant 0 : i32
  %half = arith.constant 21 : i32
  %counter = memref.alloca() : memref<i32>
  memref.store %zero, %counter[] : memref<i32>
  call @bump(%counter, %half) : (memref<i32>, i32) -> ()
  call @bump(%counter, %half) : (memref<i32>, i32) -> ()
  %r = memref.load %counter[] : memref<i32>
  return %r : i32
}
