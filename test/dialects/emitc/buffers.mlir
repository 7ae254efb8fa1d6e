// Buffers of any rank and size, loops of every kind, and names that C does not allow.
// REQUIRES: gcc, g++
// RUN: toy-opt %s --lower-to-emitc | toy-translate --mlir-to-cpp > %t
// RUN: bash %S/Inputs/strict.sh %t | FileCheck %s --match-full-lines
// RUN: FileCheck %s --check-prefix=C < %t

// C-DAG: void toy_int(
// C-DAG: void a_b_1(
// C-DAG: void a_b(
// C-DAG: void toy_exp(
// C-DAG: calloc(4000000, 8)

func.func @main() {
  // CHECK: 6
  call @int() : () -> ()
  // CHECK-NEXT: 7
  call @a.b() : () -> ()
  // CHECK-NEXT: -2
  // CHECK-NEXT: 1
  // CHECK-NEXT: -1
  // CHECK-NEXT: 0
  call @a_b() : () -> ()
  // CHECK-NEXT: 111
  // CHECK-NEXT: 1
  %start = arith.constant 27 : i64
  %steps, %last = call @collatz(%start, %start) : (i64, i64) -> (i64, i64)
  call @show(%steps) : (i64) -> ()
  call @show(%last) : (i64) -> ()
  // CHECK-NEXT: 7
  %yes = arith.constant true
  call @exp(%yes) : (i1) -> ()
  return
}

func.func @int() {
  %one = arith.constant 1 : index
  %table = memref.get_global @v1 : memref<2x3xi64>
  %copy = memref.alloc() {alignment = 64} : memref<2x3xi64>
  memref.copy %table, %copy : memref<2x3xi64> to memref<2x3xi64>
  %corner = memref.subview %copy[0, 1] [2, 2] [1, 1]
      : memref<2x3xi64> to memref<2x2xi64, strided<[3, 1], offset: 1>>
  %0 = memref.load %corner[%one, %one] : memref<2x2xi64, strided<[3, 1], offset: 1>>
  call @show(%0) : (i64) -> ()
  memref.dealloc %copy : memref<2x3xi64>
  return
}

// The large buffer would overflow the stack, and nothing frees the small one.
func.func @a.b() {
  %seven = arith.constant 7 : i64
  %large = memref.alloca() : memref<2000x2000xi64>
  %scalar = memref.alloc() : memref<i64>
  affine.store %seven, %large[1999, 1999] : memref<2000x2000xi64>
  %0 = affine.load %large[1999, 1999] : memref<2000x2000xi64>
  affine.store %0, %scalar[] : memref<i64>
  %1 = affine.load %scalar[] : memref<i64>
  call @show(%1) : (i64) -> ()
  return
}

func.func @a_b() {
  affine.for %i = -3 to -1 {
    %quotient = affine.apply affine_map<(i) -> (i floordiv 2)>(%i)
    %remainder = affine.apply affine_map<(i) -> (i mod 2)>(%i)
    %0 = arith.index_cast %quotient : index to i64
    %1 = arith.index_cast %remainder : index to i64
    func.call @show(%0) : (i64) -> ()
    func.call @show(%1) : (i64) -> ()
  }
  return
}

func.func private @collatz(%start: i64, %unused: i64) -> (i64, i64) {
  %zero = arith.constant 0 : i64
  %one = arith.constant 1 : i64
  %three = arith.constant 3 : i64
  %end:2 = scf.while (%n = %start, %steps = %zero) : (i64, i64) -> (i64, i64) {
    %more = arith.cmpi ne, %n, %one : i64
    scf.condition(%more) %steps, %n : i64, i64
  } do {
  ^next(%steps: i64, %n: i64):
    %is_odd = arith.trunci %n : i64 to i1
    %next = scf.if %is_odd -> i64 {
      %triple = arith.muli %n, %three : i64
      %0 = arith.addi %triple, %one : i64
      scf.yield %0 : i64
    } else {
      %0 = arith.shrui %n, %one : i64
      scf.yield %0 : i64
    }
    %counted = arith.addi %steps, %one : i64
    scf.yield %next, %counted : i64, i64
  }
  return %end#0, %end#1 : i64, i64
}

// An alloca lives as long as its function, not its block.
func.func @exp(%flag: i1) {
  %seven = arith.constant 7 : i64
  %cell = scf.if %flag -> memref<i64> {
    %0 = memref.alloca() : memref<i64>
    memref.store %seven, %0[] : memref<i64>
    scf.yield %0 : memref<i64>
  } else {
    %0 = memref.alloca() : memref<i64>
    scf.yield %0 : memref<i64>
  }
  %0 = memref.load %cell[] : memref<i64>
  call @show(%0) : (i64) -> ()
  return
}

func.func private @show(i64)
memref.global constant @v1 : memref<2x3xi64> = dense<[[1, 2, 3], [4, 5, 6]]>
