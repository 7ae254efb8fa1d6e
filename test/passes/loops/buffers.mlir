// RUN: toy-opt %s --buffer-loop-hoisting | FileCheck %s

func.func private @keep(memref<4xf32>)

// CHECK-LABEL: @temporaries(
// CHECK-NEXT: %[[SMALL:.*]] = memref.alloc() : memref<8xf32>
// CHECK-NEXT: affine.for
// CHECK-NEXT: affine.for
// CHECK-COUNT-3: memref.alloc
// CHECK: }
// CHECK-NEXT: }
// CHECK-NEXT: memref.dealloc %[[SMALL]]
func.func @temporaries(%n: index) {
  affine.for %i = 0 to %n {
    affine.for %j = 0 to %n {
      %small = memref.alloc() : memref<8xf32>
      %huge = memref.alloc() : memref<1000000000xf32>
      %dynamic = memref.alloc(%n) : memref<?xf32>
      %passed = memref.alloc() : memref<4xf32>
      func.call @keep(%passed) : (memref<4xf32>) -> ()
      memref.dealloc %small : memref<8xf32>
      memref.dealloc %huge : memref<1000000000xf32>
      memref.dealloc %dynamic : memref<?xf32>
      memref.dealloc %passed : memref<4xf32>
    }
  }
  return
}
