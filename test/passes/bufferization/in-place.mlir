// RUN: toy-opt %s --one-shot-bufferize=bufferize-function-boundaries | FileCheck %s --implicit-check-not=memref.alloc --implicit-check-not=memref.copy

// Each write here is in the buffer of its destination.

!T = tensor<4xf32>

// CHECK-LABEL: @last_use(
// CHECK-NEXT: memref.load %arg0
// CHECK-NEXT: memref.store %{{.*}}, %arg0
// CHECK-NEXT: return %arg0
func.func @last_use(%t: !T, %i: index) -> !T {
  %x = tensor.extract %t[%i] : !T
  %new = tensor.insert %x into %t[%i] : !T
  return %new : !T
}

// CHECK-LABEL: @only_the_shape_is_needed(
// CHECK: memref.dim %arg0
func.func @only_the_shape_is_needed(%t: tensor<?xf32>, %x: f32, %i: index) -> (tensor<?xf32>, index) {
  %new = tensor.insert %x into %t[%i] : tensor<?xf32>
  %size = tensor.dim %t, %i : tensor<?xf32>
  return %new, %size : tensor<?xf32>, index
}

// CHECK-LABEL: @each_step_reads_what_it_writes(
// CHECK-NEXT: linalg.add ins(%arg0, %arg0 : {{.*}}) outs(%arg0
func.func @each_step_reads_what_it_writes(%t: !T) -> !T {
  %new = linalg.add ins(%t, %t : !T, !T) outs(%t : !T) -> !T
  return %new : !T
}

// CHECK-LABEL: @slices_go_back(
// CHECK-NEXT: %[[ROW:.*]] = memref.subview %arg0[%arg2, 0]
// CHECK-NEXT: %[[HALF:.*]] = memref.subview %[[ROW]][1]
// CHECK-NEXT: linalg.fill {{.*}} outs(%[[HALF]]
// CHECK-NEXT: return %arg0
func.func @slices_go_back(%t: tensor<4x4xf32>, %x: f32, %i: index) -> tensor<4x4xf32> {
  %row = tensor.extract_slice %t[%i, 0] [1, 4] [1, 1] : tensor<4x4xf32> to !T
  %half = tensor.extract_slice %row[1] [2] [1] : !T to tensor<2xf32>
  %new_half = linalg.fill ins(%x : f32) outs(%half : tensor<2xf32>) -> tensor<2xf32>
  %new_row = tensor.insert_slice %new_half into %row[1] [2] [1] : tensor<2xf32> into !T
  %new = tensor.insert_slice %new_row into %t[%i, 0] [1, 4] [1, 1] : !T into tensor<4x4xf32>
  return %new : tensor<4x4xf32>
}

// CHECK-LABEL: @read_on_the_other_side(
// CHECK: memref.store %arg1, %arg0
// CHECK: else
// CHECK-NEXT: scf.yield %arg0
func.func @read_on_the_other_side(%t: !T, %x: f32, %i: index, %c: i1) -> !T {
  %r = scf.if %c -> !T {
    %new = tensor.insert %x into %t[%i] : !T
    scf.yield %new : !T
  } else {
    scf.yield %t : !T
  }
  return %r : !T
}

// CHECK-LABEL: @loop_stays_in_its_buffer(
// CHECK-NEXT: scf.for %{{.*}} step %arg2 {
// CHECK-NEXT: memref.store %arg1, %arg0
// CHECK: return %arg0
func.func @loop_stays_in_its_buffer(%t: !T, %x: f32, %n: index) -> !T {
  %r = scf.for %i = %n to %n step %n iter_args(%a = %t) -> !T {
    %new = tensor.insert %x into %a[%i] : !T
    scf.yield %new : !T
  }
  return %r : !T
}

// CHECK-LABEL: @loop_swaps(
// CHECK-NEXT: iter_args(%[[A:.*]] = %arg0, %[[B:.*]] = %arg1)
// CHECK-NEXT: linalg.exp ins(%[[A]] : {{.*}}) outs(%[[B]]
// CHECK-NEXT: scf.yield %[[B]], %[[A]]
func.func @loop_swaps(%s: !T, %t: !T, %n: index) -> !T {
  %r:2 = scf.for %i = %n to %n step %n iter_args(%a = %s, %b = %t) -> (!T, !T) {
    %new = linalg.exp ins(%a : !T) outs(%b : !T) -> !T
    scf.yield %new, %a : !T, !T
  }
  return %r#0 : !T
}

// CHECK-LABEL: @threads_write_their_parts(
// CHECK-NEXT: scf.forall (%[[I:.*]]) in (4) {
// CHECK-NEXT: memref.subview %arg0[%[[I]]]
// CHECK-NEXT: linalg.fill
func.func @threads_write_their_parts(%t: !T, %x: f32) -> !T {
  %r = scf.forall (%i) in (4) shared_outs(%shared = %t) -> !T {
    %part = tensor.extract_slice %shared[%i] [1] [1] : !T to tensor<1xf32>
    %new = linalg.fill ins(%x : f32) outs(%part : tensor<1xf32>) -> tensor<1xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %new into %shared[%i] [1] [1] : tensor<1xf32> into !T
    }
  }
  return %r : !T
}

func.func private @looks(!T {bufferization.access = "read"})
func.func private @first(%t: !T, %i: index) -> f32 {
  %x = tensor.extract %t[%i] : !T
  return %x : f32
}

// CHECK-LABEL: @callees_that_only_read(
// CHECK-NEXT: call @looks(%arg0)
// CHECK-NEXT: call @first(%arg0,
// CHECK-NEXT: call @last_use(%arg0,
func.func @callees_that_only_read(%t: !T, %i: index) -> !T {
  call @looks(%t) : (!T) -> ()
  %x = call @first(%t, %i) : (!T, index) -> f32
  %new = call @last_use(%t, %i) : (!T, index) -> !T
  return %new : !T
}

// CHECK-LABEL: @restricted_buffer(
// CHECK-NEXT: memref.store %arg1, %arg0
func.func @restricted_buffer(%m: memref<4xf32>, %x: f32, %i: index) -> !T {
  %t = bufferization.to_tensor %m restrict writable : memref<4xf32> to !T
  %new = tensor.insert %x into %t[%i] : !T
  return %new : !T
}
