// RUN: toy-opt %s --canonicalize | FileCheck %s

// CHECK-LABEL: @addresses(
// CHECK-NEXT: %[[AT:.*]] = llvm.getelementptr %arg0[%arg1, 3] :
// CHECK-NEXT: return %arg0, %[[AT]]
func.func @addresses(%p: !llvm.ptr, %i: i64) -> (!llvm.ptr, !llvm.ptr) {
  %zero = llvm.mlir.constant(0 : i64) : i64
  %three = llvm.mlir.constant(3 : i64) : i64
  %0 = llvm.getelementptr %p[%zero] : (!llvm.ptr, i64) -> !llvm.ptr, f32
  %1 = llvm.getelementptr %p[%i, %three] : (!llvm.ptr, i64, i64) -> !llvm.ptr, !llvm.array<8 x f32>
  return %0, %1 : !llvm.ptr, !llvm.ptr
}

// A shift by the whole width is poison, and stays.
// CHECK-LABEL: @scalars(
// CHECK-DAG: %[[BITS:.*]] = llvm.mlir.constant(26 : i8)
// CHECK-DAG: %[[NO:.*]] = llvm.mlir.constant(false)
// CHECK: %[[FAR:.*]] = llvm.shl
// CHECK-NEXT: return %[[BITS]], %[[FAR]], %[[NO]], %arg0
func.func @scalars(%x: i32) -> (i8, i8, i1, i32) {
  %two = llvm.mlir.constant(2 : i8) : i8
  %six = llvm.mlir.constant(6 : i8) : i8
  %eight = llvm.mlir.constant(8 : i8) : i8
  %0 = llvm.shl %six, %two : i8
  %1 = llvm.or %0, %two : i8
  %2 = llvm.shl %six, %eight : i8
  %3 = llvm.icmp "ne" %x, %x : i32
  %4 = llvm.bitcast %x : i32 to f32
  %5 = llvm.bitcast %4 : f32 to i32
  return %1, %2, %3, %5 : i8, i8, i1, i32
}
