// Each kind of atomic update gives the old value, and leaves the new one.

// REQUIRES: jit
// RUN: toy-runner %s --entry-point-result=void | FileCheck %s --match-full-lines
// RUN: toy-runner %s --entry-point-result=void -O2 | FileCheck %s --match-full-lines

func.func @show(%old: i32, %cell: memref<i32>) {
  %new = memref.load %cell[] : memref<i32>
  %both = vector.from_elements %old, %new : vector<2xi32>
  vector.print %both : vector<2xi32>
  return
}

func.func @integers() {
  %cell = memref.alloca() : memref<i32>
  %minus = arith.constant -6 : i32
  %three = arith.constant 3 : i32
  %twelve = arith.constant 12 : i32
  memref.store %twelve, %cell[] : memref<i32>
  // CHECK: ( 12, 8 )
  %0 = memref.atomic_rmw andi %minus, %cell[] : (i32, memref<i32>) -> i32
  call @show(%0, %cell) : (i32, memref<i32>) -> ()
  // CHECK-NEXT: ( 8, 12 )
  %1 = memref.atomic_rmw ori %twelve, %cell[] : (i32, memref<i32>) -> i32
  call @show(%1, %cell) : (i32, memref<i32>) -> ()
  // CHECK-NEXT: ( 12, -10 )
  %2 = memref.atomic_rmw xori %minus, %cell[] : (i32, memref<i32>) -> i32
  call @show(%2, %cell) : (i32, memref<i32>) -> ()
  // CHECK-NEXT: ( -10, 3 )
  %3 = memref.atomic_rmw maxs %three, %cell[] : (i32, memref<i32>) -> i32
  call @show(%3, %cell) : (i32, memref<i32>) -> ()
  // CHECK-NEXT: ( 3, -6 )
  %4 = memref.atomic_rmw maxu %minus, %cell[] : (i32, memref<i32>) -> i32
  call @show(%4, %cell) : (i32, memref<i32>) -> ()
  // CHECK-NEXT: ( -6, 12 )
  %5 = memref.atomic_rmw minu %twelve, %cell[] : (i32, memref<i32>) -> i32
  call @show(%5, %cell) : (i32, memref<i32>) -> ()
  // CHECK-NEXT: ( 12, -6 )
  %6 = memref.atomic_rmw mins %minus, %cell[] : (i32, memref<i32>) -> i32
  call @show(%6, %cell) : (i32, memref<i32>) -> ()
  // CHECK-NEXT: ( -6, -18 )
  %7 = memref.atomic_rmw muli %three, %cell[] : (i32, memref<i32>) -> i32
  call @show(%7, %cell) : (i32, memref<i32>) -> ()
  // CHECK-NEXT: ( -18, 3 )
  %8 = memref.atomic_rmw assign %three, %cell[] : (i32, memref<i32>) -> i32
  call @show(%8, %cell) : (i32, memref<i32>) -> ()
  return
}

func.func @floats() {
  %cell = memref.alloca() : memref<f32>
  %half = arith.constant 0.5 : f32
  %four = arith.constant 4.0 : f32
  %nan = arith.constant 0x7FC00000 : f32
  memref.store %four, %cell[] : memref<f32>
  // CHECK-NEXT: 4
  %0 = memref.atomic_rmw addf %half, %cell[] : (f32, memref<f32>) -> f32
  vector.print %0 : f32
  // CHECK-NEXT: 4.5
  %1 = memref.atomic_rmw mulf %half, %cell[] : (f32, memref<f32>) -> f32
  vector.print %1 : f32
  // CHECK-NEXT: 2.25
  %2 = memref.atomic_rmw maximumf %four, %cell[] : (f32, memref<f32>) -> f32
  vector.print %2 : f32
  // CHECK-NEXT: 4
  %3 = memref.atomic_rmw minimumf %half, %cell[] : (f32, memref<f32>) -> f32
  vector.print %3 : f32
  // CHECK-NEXT: 0.5
  %4 = memref.atomic_rmw maxnumf %nan, %cell[] : (f32, memref<f32>) -> f32
  vector.print %4 : f32
  // CHECK-NEXT: 0.5
  %5 = memref.atomic_rmw minnumf %nan, %cell[] : (f32, memref<f32>) -> f32
  vector.print %5 : f32
  // CHECK-NEXT: 0.5
  %6 = memref.atomic_rmw maximumf %nan, %cell[] : (f32, memref<f32>) -> f32
  vector.print %6 : f32
  // CHECK-NEXT: nan
  %7 = memref.atomic_rmw minnumf %four, %cell[] : (f32, memref<f32>) -> f32
  vector.print %7 : f32
  // CHECK-NEXT: 4
  %8 = memref.atomic_rmw assign %half, %cell[] : (f32, memref<f32>) -> f32
  vector.print %8 : f32
  return
}

func.func @only_in_llvm() {
  %one = llvm.mlir.constant(1 : i32) : i32
  %two = llvm.mlir.constant(2 : i32) : i32
  %seven = llvm.mlir.constant(7 : i32) : i32
  %cell = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  llvm.store %two, %cell atomic seq_cst {alignment = 4 : i64} : i32, !llvm.ptr
  // CHECK-NEXT: 2
  %0 = llvm.atomicrmw uinc_wrap %cell, %seven monotonic : !llvm.ptr, i32
  vector.print %0 : i32
  // CHECK-NEXT: 3
  %1 = llvm.atomicrmw uinc_wrap %cell, %two monotonic : !llvm.ptr, i32
  vector.print %1 : i32
  // CHECK-NEXT: 0
  %2 = llvm.atomicrmw udec_wrap %cell, %seven monotonic : !llvm.ptr, i32
  vector.print %2 : i32
  // CHECK-NEXT: 7
  %3 = llvm.atomicrmw udec_wrap %cell, %seven monotonic : !llvm.ptr, i32
  vector.print %3 : i32
  // CHECK-NEXT: 6
  %4 = llvm.atomicrmw usub_cond %cell, %seven monotonic : !llvm.ptr, i32
  vector.print %4 : i32
  // CHECK-NEXT: 6
  %5 = llvm.atomicrmw usub_cond %cell, %two monotonic : !llvm.ptr, i32
  vector.print %5 : i32
  // CHECK-NEXT: 4
  %6 = llvm.atomicrmw usub_sat %cell, %one monotonic : !llvm.ptr, i32
  vector.print %6 : i32
  // CHECK-NEXT: 3
  %7 = llvm.atomicrmw usub_sat %cell, %seven monotonic : !llvm.ptr, i32
  vector.print %7 : i32
  // CHECK-NEXT: 0
  %8 = llvm.atomicrmw sub %cell, %two monotonic : !llvm.ptr, i32
  vector.print %8 : i32
  // CHECK-NEXT: -2
  %9 = llvm.atomicrmw nand %cell, %seven monotonic : !llvm.ptr, i32
  vector.print %9 : i32
  // CHECK-NEXT: -7
  %10 = llvm.atomicrmw xchg %cell, %one monotonic : !llvm.ptr, i32
  vector.print %10 : i32
  return
}

func.func @main() {
  call @integers() : () -> ()
  call @floats() : () -> ()
  call @only_in_llvm() : () -> ()
  return
}
