// RUN: toy-opt %s --allow-unregistered-dialect --mem2reg | FileCheck %s

// CHECK-LABEL: @regions
// CHECK-NOT: memref
// CHECK: %[[FOR:.*]] = affine.for {{.*}} iter_args(%[[X:.*]] = %arg0)
// CHECK:   %[[IF:.*]] = scf.if
// CHECK:     %[[SUM:.*]] = arith.addi %[[X]], %[[X]]
// CHECK:     scf.yield %[[SUM]]
// CHECK:   else
// CHECK:     scf.yield %[[X]]
// CHECK:   affine.yield %[[IF]]
// CHECK: return %[[FOR]]
func.func @regions(%a: i32, %c: i1) -> i32 {
  %v = memref.alloca() : memref<i32>
  memref.store %a, %v[] : memref<i32>
  affine.for %i = 0 to 4 {
    scf.if %c {
      %x = affine.load %v[] : memref<i32>
      %sum = arith.addi %x, %x : i32
      affine.store %sum, %v[] : memref<i32>
    }
  }
  %r = memref.load %v[] : memref<i32>
  return %r : i32
}

// CHECK-LABEL: @while
// CHECK: %[[R:.*]] = scf.while (%[[X:.*]] = %arg0)
// CHECK:   %[[Y:.*]] = arith.muli %[[X]], %[[X]]
// CHECK:   scf.condition(%arg1) %[[Y]]
// CHECK: ^bb0(%[[Z:.*]]: i32)
// CHECK:   scf.yield %[[Z]]
// CHECK: return %[[R]]
func.func @while(%a: i32, %c: i1) -> i32 {
  %v = memref.alloca() : memref<i32>
  memref.store %a, %v[] : memref<i32>
  scf.while : () -> () {
    %x = memref.load %v[] : memref<i32>
    %y = arith.muli %x, %x : i32
    memref.store %y, %v[] : memref<i32>
    scf.condition(%c)
  } do {
    scf.yield
  }
  %r = memref.load %v[] : memref<i32>
  return %r : i32
}

// A variable that is not read again gets no block argument, and one that was not written holds zero.
// CHECK-LABEL: @blocks
// CHECK: %[[ZERO:.*]] = arith.constant 0 : i32
// CHECK: cf.cond_br %arg1, ^bb1, ^bb3(%[[ZERO]] : i32)
// CHECK: cf.br ^bb3(%arg0 : i32)
// CHECK: ^bb3(%[[X:[0-9]+]]: i32):
// CHECK-NEXT: return %[[X]]
func.func @blocks(%a: i32, %c: i1) -> i32 {
  %v = memref.alloca() : memref<i32>
  %unread = memref.alloca() : memref<i32>
  cf.cond_br %c, ^set, ^end
^set:
  memref.store %a, %v[] : memref<i32>
  memref.store %a, %unread[] : memref<i32>
  cf.br ^end
^unreachable:
  %x = memref.load %v[] : memref<i32>
  memref.store %x, %v[] : memref<i32>
  cf.br ^end
^end:
  %r = memref.load %v[] : memref<i32>
  return %r : i32
}

// CHECK-LABEL: @left_alone
// CHECK-COUNT-4: memref.alloca
func.func @left_alone(%a: i32, %n: index) -> i32 {
  %escapes = memref.alloca() : memref<i32>
  %in_closure = memref.alloca() : memref<i32>
  %in_parallel = memref.alloca() : memref<i32>
  %past_unknown_branch = memref.alloca() : memref<i32>
  "other.use"(%escapes) : (memref<i32>) -> ()
  "other.closure"() ({
    %0 = memref.load %in_closure[] : memref<i32>
    "other.end"(%0) : (i32) -> ()
  }) : () -> ()
  scf.forall (%i) in (%n) {
    memref.store %a, %in_parallel[] : memref<i32>
  }
  "other.branch"()[^set, ^end] : () -> ()
^set:
  memref.store %a, %past_unknown_branch[] : memref<i32>
  cf.br ^end
^end:
  %r = memref.load %past_unknown_branch[] : memref<i32>
  return %r : i32
}

// CHECK-LABEL: @pointer_to_variable
// CHECK-NOT: llvm.alloca
// CHECK: llvm.return %arg0
llvm.func @pointer_to_variable(%a: i32) -> i32 {
  %one = llvm.mlir.constant(1 : i64) : i64
  %v = llvm.alloca %one x i32 : (i64) -> !llvm.ptr
  %p = llvm.alloca %one x !llvm.ptr : (i64) -> !llvm.ptr
  llvm.store %v, %p : !llvm.ptr, !llvm.ptr
  %q = llvm.load %p : !llvm.ptr -> !llvm.ptr
  llvm.store %a, %q : i32, !llvm.ptr
  %r = llvm.load %v : !llvm.ptr -> i32
  llvm.return %r : i32
}

// CHECK-LABEL: @volatile_or_punned
// CHECK-COUNT-2: llvm.alloca
llvm.func @volatile_or_punned(%a: i32) -> f32 {
  %one = llvm.mlir.constant(1 : i64) : i64
  %v = llvm.alloca %one x i32 : (i64) -> !llvm.ptr
  %w = llvm.alloca %one x i32 : (i64) -> !llvm.ptr
  llvm.store volatile %a, %v : i32, !llvm.ptr
  llvm.store %a, %w : i32, !llvm.ptr
  %r = llvm.load %w : !llvm.ptr -> f32
  llvm.return %r : f32
}
