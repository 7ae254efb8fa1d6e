// RUN: toy-opt %s --inline=default-pipeline= | FileCheck %s

func.func @fill(%a: memref<?xf32>, %x: f32, %n: index) {
  affine.for %i = 0 to %n {
    affine.store %x, %a[%i] : memref<?xf32>
  }
  return
}

func.func @put(%a: memref<?xf32>, %x: f32, %i: index) {
  affine.store %x, %a[%i] : memref<?xf32>
  return
}

// CHECK-LABEL: @top_level
// CHECK-NOT: call
// CHECK: return
func.func @top_level(%a: memref<?xf32>, %x: f32, %sizes: memref<index>) {
  %n = memref.load %sizes[] : memref<index>
  call @fill(%a, %x, %n) : (memref<?xf32>, f32, index) -> ()
  return
}

// An induction variable is a dimension but no symbol, and a loaded index is neither.
// CHECK-LABEL: @in_a_loop
// CHECK-NEXT: affine.for %[[I:.*]] = 0 to 4
// CHECK-NEXT: affine.store %arg1, %arg0[%[[I]]]
// CHECK-NEXT: call @fill
// CHECK-NEXT: memref.load
// CHECK-NEXT: call @put
func.func @in_a_loop(%a: memref<?xf32>, %x: f32, %sizes: memref<index>) {
  affine.for %i = 0 to 4 {
    func.call @put(%a, %x, %i) : (memref<?xf32>, f32, index) -> ()
    func.call @fill(%a, %x, %i) : (memref<?xf32>, f32, index) -> ()
    %j = memref.load %sizes[] : memref<index>
    func.call @put(%a, %x, %j) : (memref<?xf32>, f32, index) -> ()
  }
  return
}
