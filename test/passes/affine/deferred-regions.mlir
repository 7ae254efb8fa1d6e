// The region of an unknown op may run during any later unknown op, so what it uses is not private.
// RUN: toy-opt %s --allow-unregistered-dialect --affine-scalrep --affine-loop-invariant-code-motion --affine-loop-fusion --cse --canonicalize | FileCheck %s

// CHECK-LABEL: @written_later
// CHECK: "job.join"
// CHECK-NEXT: affine.load
func.func @written_later(%x: f32, %y: f32) -> f32 {
  %pair = memref.alloc() : memref<2xf32>
  %view = memref.cast %pair : memref<2xf32> to memref<?xf32>
  "job.spawn"() ({
    affine.for %i = 0 to 2 {
      affine.store %y, %view[%i] : memref<?xf32>
    }
    "job.end"() : () -> ()
  }) : () -> ()
  affine.store %x, %pair[0] : memref<2xf32>
  "job.join"() : () -> ()
  %read = affine.load %pair[0] : memref<2xf32>
  return %read : f32
}

// CHECK-LABEL: @read_later
// CHECK: affine.store
// CHECK-NEXT: "job.join"
// CHECK-NEXT: affine.store
func.func @read_later(%x: f32, %y: f32) {
  %cell = memref.alloca() : memref<f32>
  "job.spawn"() ({
    %read = affine.load %cell[] : memref<f32>
    "job.end"(%read) : (f32) -> ()
  }) : () -> ()
  affine.store %x, %cell[] : memref<f32>
  "job.join"() : () -> ()
  affine.store %y, %cell[] : memref<f32>
  return
}

// CHECK-LABEL: @run_between_two_nests
// CHECK: affine.for
// CHECK: "job.join"
// CHECK-NEXT: affine.for
func.func @run_between_two_nests(%x: f32) {
  %row = memref.alloc() : memref<8xf32>
  "job.spawn"() ({
    %read = affine.load %row[3] : memref<8xf32>
    "job.end"(%read) : (f32) -> ()
  }) : () -> ()
  affine.for %i = 0 to 8 {
    affine.store %x, %row[%i] : memref<8xf32>
  }
  "job.join"() : () -> ()
  affine.for %i = 0 to 8 {
    %old = affine.load %row[%i] : memref<8xf32>
    %new = arith.addf %old, %x : f32
    affine.store %new, %row[%i] : memref<8xf32>
  }
  return
}

// CHECK-LABEL: @not_used_by_the_region
// CHECK-NOT: memref.alloc
// CHECK: return %arg0
func.func @not_used_by_the_region(%x: f32) -> f32 {
  %cell = memref.alloc() : memref<f32>
  affine.store %x, %cell[] : memref<f32>
  "job.spawn"() ({
    "job.end"() : () -> ()
  }) : () -> ()
  %read = affine.load %cell[] : memref<f32>
  return %read : f32
}
