// RUN: toy-opt %s --allow-unregistered-dialect --buffer-deallocation-pipeline | FileCheck %s --implicit-check-not=memref.dealloc --implicit-check-not=memref.copy

!M = memref<4xf32>
func.func private @use(!M)
func.func private @make() -> !M

// CHECK-LABEL: @after_the_last_use_of_a_view(
// CHECK: memref.load
// CHECK-NEXT: memref.dealloc %alloc
// CHECK-NEXT: call @use(%arg0)
func.func @after_the_last_use_of_a_view(%borrowed: !M, %i: index) {
  %new = memref.alloc() : !M
  %view = memref.cast %new : !M to memref<?xf32>
  %x = memref.load %view[%i] : memref<?xf32>
  call @use(%borrowed) : (!M) -> ()
  return
}

// CHECK-LABEL: @caller_owns_results(
// CHECK-NEXT: %[[MADE:.*]] = call @make
// CHECK-NEXT: memref.dealloc %[[MADE]]
func.func @caller_owns_results() {
  %made = call @make() : () -> !M
  return
}

// CHECK-LABEL: @each_result_is_a_buffer_of_its_own(
// CHECK-NEXT: %[[NEW:.*]] = memref.alloc
// CHECK: memref.copy %[[NEW]], %[[SECOND:.*]] :
// CHECK: memref.copy %arg0, %[[THIRD:.*]] :
// CHECK: return %[[NEW]], %[[SECOND]], %[[THIRD]]
func.func @each_result_is_a_buffer_of_its_own(%borrowed: !M) -> (!M, !M, !M) {
  %new = memref.alloc() : !M
  return %new, %new, %borrowed : !M, !M, !M
}

// CHECK-LABEL: @owned_on_one_path(
// CHECK: %[[R:.*]]:2 = scf.if
// CHECK: scf.yield %alloc, %true
// CHECK: scf.yield %arg0, %false
// CHECK: scf.if %[[R]]#1
// CHECK-NEXT: memref.dealloc %[[R]]#0
func.func @owned_on_one_path(%borrowed: !M, %c: i1) {
  %either = scf.if %c -> !M {
    %new = memref.alloc() : !M
    scf.yield %new : !M
  } else {
    scf.yield %borrowed : !M
  }
  call @use(%either) : (!M) -> ()
  return
}

// CHECK-LABEL: @replaced_in_a_loop(
// CHECK: %[[R:.*]]:2 = scf.for {{.*}} iter_args(%[[OLD:.*]] = %arg0, %[[OWNED:.*]] = %false)
// CHECK: scf.if %[[OWNED]]
// CHECK-NEXT: memref.dealloc %[[OLD]]
// CHECK: scf.yield %alloc, %true
// CHECK: memref.dealloc %[[R]]#0
func.func @replaced_in_a_loop(%borrowed: !M, %n: index) {
  %last = scf.for %i = %n to %n step %n iter_args(%old = %borrowed) -> !M {
    %new = memref.alloc() : !M
    scf.yield %new : !M
  }
  return
}

// CHECK-LABEL: @needed_on_one_branch(
// CHECK: call @use(%[[PASSED:[0-9]+]])
// CHECK: memref.dealloc %[[PASSED]]
// CHECK: memref.dealloc %alloc
func.func @needed_on_one_branch(%c: i1) {
  %new = memref.alloc() : !M
  cf.cond_br %c, ^use, ^end
^use:
  call @use(%new) : (!M) -> ()
  cf.br ^end
^end:
  return
}

// CHECK-LABEL: @select_is_decided_by_addresses(
// CHECK: memref.extract_aligned_pointer_as_index
// CHECK: memref.copy
// CHECK: memref.dealloc %alloc
func.func @select_is_decided_by_addresses(%borrowed: !M, %c: i1) -> !M {
  %new = memref.alloc() : !M
  %either = arith.select %c, %new, %borrowed : !M
  return %either : !M
}

// CHECK-LABEL: @left_alone(
// CHECK: memref.dealloc %alloc :
func.func @left_alone(%slot: memref<!M>) {
  %freed = memref.alloc() : !M
  %stored = memref.alloc() : !M
  %taken = memref.alloc() : !M
  %manual = memref.alloc() {bufferization.manual_deallocation} : !M
  %stack = memref.alloca() : !M
  memref.dealloc %freed : !M
  memref.store %stored, %slot[] : memref<!M>
  "other.op"(%taken) : (!M) -> ()
  return
}
