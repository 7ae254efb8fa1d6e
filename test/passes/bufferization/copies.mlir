// RUN: toy-opt %s --one-shot-bufferize=bufferize-function-boundaries | FileCheck %s --implicit-check-not=memref.alloc --implicit-check-not=memref.copy

// Each function needs a new buffer. The old elements are copied to it only if they are needed.

!T = tensor<4xf32>

// CHECK-LABEL: @read_later(
// CHECK-NEXT: %[[NEW:.*]] = memref.alloc
// CHECK-NEXT: memref.copy %arg0, %[[NEW]]
// CHECK: return %[[NEW]], %arg0
func.func @read_later(%t: !T, %x: f32, %i: index) -> (!T, !T) {
  %new = tensor.insert %x into %t[%i] : !T
  return %new, %t : !T, !T
}

// CHECK-LABEL: @overwritten_whole(
// CHECK: memref.dim %arg0
// CHECK-NEXT: %[[NEW:.*]] = memref.alloc
// CHECK-NEXT: linalg.fill {{.*}} outs(%[[NEW]]
func.func @overwritten_whole(%t: tensor<?xf32>, %x: f32) -> (tensor<?xf32>, tensor<?xf32>) {
  %new = linalg.fill ins(%x : f32) outs(%t : tensor<?xf32>) -> tensor<?xf32>
  return %new, %t : tensor<?xf32>, tensor<?xf32>
}

// CHECK-LABEL: @empty_used_twice(
// CHECK-COUNT-2: memref.alloc
func.func @empty_used_twice(%x: f32, %i: index) -> (!T, !T) {
  %empty = tensor.empty() : !T
  %first = tensor.insert %x into %empty[%i] : !T
  %second = tensor.insert %x into %empty[%i] : !T
  return %first, %second : !T, !T
}

// CHECK-LABEL: @constant(
// CHECK-NEXT: %[[GLOBAL:.*]] = memref.get_global @__constant_4xf32
// CHECK-NEXT: memref.alloc
// CHECK-NEXT: memref.copy %[[GLOBAL]]
func.func @constant(%x: f32, %i: index) -> !T {
  %t = arith.constant dense<1.0> : !T
  %new = tensor.insert %x into %t[%i] : !T
  return %new : !T
}

// CHECK-LABEL: @not_writable(
// CHECK-NEXT: memref.alloc
// CHECK-NEXT: memref.copy %arg0
func.func @not_writable(%t: !T {bufferization.writable = false}, %x: f32, %i: index) -> !T {
  %new = tensor.insert %x into %t[%i] : !T
  return %new : !T
}

// Its own call relies on the promise.
// CHECK-LABEL: @promises_to_read(
// CHECK: call @promises_to_read(%arg0,
// CHECK-NEXT: memref.alloc
// CHECK-NEXT: memref.copy %arg0
func.func @promises_to_read(%t: !T {bufferization.access = "read"}, %x: f32, %i: index) {
  call @promises_to_read(%t, %x, %i) : (!T, f32, index) -> ()
  %new = tensor.insert %x into %t[%i] : !T
  return
}

// Offsets count elements, whatever gaps the buffer has.
// CHECK-LABEL: @offsets_into_a_strided_buffer(
// CHECK-NEXT: %[[READ:.*]] = memref.alloc
// CHECK-NEXT: memref.copy %arg0, %[[READ]]
// CHECK-NEXT: vector.mask %arg3 { vector.gather %[[READ]]
// CHECK-NEXT: %[[WRITTEN:.*]] = memref.alloc
// CHECK-NEXT: memref.copy %arg0, %[[WRITTEN]]
// CHECK-NEXT: vector.scatter %[[WRITTEN]]
// CHECK-NEXT: memref.copy %[[WRITTEN]], %arg0
// CHECK-NEXT: return %arg0
!V = vector<2xf32>
func.func @offsets_into_a_strided_buffer(%t: !T, %i: index, %offsets: vector<2xi32>, %mask: vector<2xi1>, %v: !V) -> !T {
  %read = vector.mask %mask {
    vector.gather %t[%i][%offsets], %mask, %v : !T, vector<2xi32>, vector<2xi1>, !V into !V
  } : vector<2xi1> -> !V
  %new = vector.scatter %t[%i][%offsets], %mask, %read : !T, vector<2xi32>, vector<2xi1>, !V -> !T
  return %new : !T
}

// CHECK-LABEL: @transposed_onto_itself(
// CHECK-NEXT: %[[NEW:.*]] = memref.alloc
// CHECK-NEXT: linalg.transpose ins(%arg0 : {{.*}}) outs(%[[NEW]]
func.func @transposed_onto_itself(%t: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %new = linalg.transpose ins(%t : tensor<2x2xf32>) outs(%t : tensor<2x2xf32>) permutation = [1, 0]
  return %new : tensor<2x2xf32>
}

// CHECK-LABEL: @slice_goes_elsewhere(
// CHECK: memref.alloc
// CHECK: linalg.fill
// CHECK-NEXT: %[[PLACE:.*]] = memref.subview %arg0[1]
// CHECK-NEXT: memref.copy %{{.*}}, %[[PLACE]]
func.func @slice_goes_elsewhere(%t: !T, %x: f32) -> !T {
  %half = tensor.extract_slice %t[0] [2] [1] : !T to tensor<2xf32>
  %filled = linalg.fill ins(%x : f32) outs(%half : tensor<2xf32>) -> tensor<2xf32>
  %new = tensor.insert_slice %filled into %t[1] [2] [1] : tensor<2xf32> into !T
  return %new : !T
}

// CHECK-LABEL: @read_through_a_select(
// CHECK: memref.alloc
// CHECK-NEXT: memref.copy %arg0
func.func @read_through_a_select(%s: !T, %t: !T, %c: i1, %x: f32, %i: index) -> (!T, !T) {
  %either = arith.select %c, %s, %t : !T
  %new = tensor.insert %x into %s[%i] : !T
  return %new, %either : !T, !T
}

// CHECK-LABEL: @read_in_the_next_iteration(
// CHECK-NEXT: scf.for
// CHECK-NEXT: memref.alloc
// CHECK-NEXT: memref.copy %arg0
func.func @read_in_the_next_iteration(%t: !T, %x: f32, %n: index) {
  scf.for %i = %n to %n step %n {
    %new = tensor.insert %x into %t[%i] : !T
  }
  return
}

// CHECK-LABEL: @carried_twice(
// CHECK-NEXT: memref.alloc
// CHECK-NEXT: memref.copy %arg0
// CHECK: scf.for
func.func @carried_twice(%t: !T, %x: f32, %n: index) -> (!T, !T) {
  %r:2 = scf.for %i = %n to %n step %n iter_args(%a = %t, %b = %t) -> (!T, !T) {
    %new = tensor.insert %x into %a[%i] : !T
    scf.yield %new, %b : !T, !T
  }
  return %r#0, %r#1 : !T, !T
}

// CHECK-LABEL: @written_in_another_block(
// CHECK: ^bb1:
// CHECK-NEXT: memref.alloc
// CHECK-NEXT: memref.copy %arg0
func.func @written_in_another_block(%t: !T, %x: f32, %i: index, %again: i1) -> !T {
  cf.br ^body
^body:
  %new = tensor.insert %x into %t[%i] : !T
  cf.cond_br %again, ^body, ^end
^end:
  return %new : !T
}

func.func private @unknown(!T)
func.func private @same(%t: !T) -> !T {
  return %t : !T
}

// CHECK-LABEL: @callee_may_write(
// CHECK-NEXT: memref.alloc
// CHECK-NEXT: memref.copy %arg0
// CHECK: call @unknown
func.func @callee_may_write(%t: !T) -> !T {
  call @unknown(%t) : (!T) -> ()
  return %t : !T
}

// CHECK-LABEL: @callee_returns_its_argument(
// CHECK-NEXT: %[[SAME:.*]] = call @same(%arg0)
// CHECK-NEXT: memref.alloc
// CHECK-NEXT: memref.copy %[[SAME]]
func.func @callee_returns_its_argument(%t: !T, %x: f32, %i: index) -> (!T, !T) {
  %same = call @same(%t) : (!T) -> !T
  %new = tensor.insert %x into %same[%i] : !T
  return %new, %t : !T, !T
}

// CHECK-LABEL: @buffer_that_others_may_change(
// CHECK-NEXT: memref.alloc
// CHECK-NEXT: memref.copy %arg0
func.func @buffer_that_others_may_change(%m: memref<4xf32>) -> !T {
  %t = bufferization.to_tensor %m : memref<4xf32> to !T
  return %t : !T
}

// CHECK-LABEL: @collapsed_with_gaps(
// CHECK: %[[DENSE:.*]] = memref.alloc
// CHECK-NEXT: memref.copy
// CHECK-NEXT: memref.collapse_shape %[[DENSE]]
func.func @collapsed_with_gaps(%t: tensor<4x4xf32>) -> !T {
  %corner = tensor.extract_slice %t[0, 0] [2, 2] [1, 1] : tensor<4x4xf32> to tensor<2x2xf32>
  %flat = tensor.collapse_shape %corner [[0, 1]] : tensor<2x2xf32> into !T
  return %flat : !T
}
