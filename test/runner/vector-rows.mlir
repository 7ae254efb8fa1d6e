// Vectors of two dimensions are lowered row by row.

// REQUIRES: jit
// RUN: toy-runner %s --entry-point-result=void | FileCheck %s --match-full-lines
// RUN: toy-runner %s --entry-point-result=void -O2 | FileCheck %s --match-full-lines

func.func @rows(%v: vector<2x2xi32>, %zero: index, %one: index, %x: i32) {
  // CHECK: ( ( 1, 2 ), ( 9, 4 ) )
  %0 = vector.insert %x, %v[%one, %zero] : i32 into vector<2x2xi32>
  vector.print %0 : vector<2x2xi32>

  // CHECK-NEXT: ( ( 1, 1, 2, 2 ), ( 3, 9, 4, 4 ) )
  %1 = vector.interleave %v, %0 : vector<2x2xi32> -> vector<2x4xi32>
  vector.print %1 : vector<2x4xi32>

  // CHECK-NEXT: ( ( 1, 2 ), ( 9, 4 ) )
  // CHECK-NEXT: ( ( 1, 2 ), ( 3, 4 ) )
  %even, %odd = vector.deinterleave %1 : vector<2x4xi32> -> vector<2x2xi32>
  vector.print %odd : vector<2x2xi32>
  vector.print %even : vector<2x2xi32>

  // CHECK-NEXT: ( ( 1, 0, 2, 0 ), ( 3, 0, 4, 0 ) )
  %2 = vector.bitcast %v : vector<2x2xi32> to vector<2x4xi16>
  vector.print %2 : vector<2x4xi16>

  // CHECK-NEXT: ( ( 0, 0, 0 ), ( 0, 1, 2 ), ( 0, 3, 4 ) )
  %memory = memref.alloca() : memref<3x3xi32>
  %zeros = arith.constant dense<0> : vector<3x3xi32>
  vector.store %zeros, %memory[%zero, %zero] : memref<3x3xi32>, vector<3x3xi32>
  vector.store %v, %memory[%one, %one] : memref<3x3xi32>, vector<2x2xi32>
  %3 = vector.load %memory[%zero, %zero] : memref<3x3xi32>, vector<3x3xi32>
  vector.print %3 : vector<3x3xi32>
  return
}

func.func @main() {
  %v = arith.constant dense<[[1, 2], [3, 4]]> : vector<2x2xi32>
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %x = arith.constant 9 : i32
  call @rows(%v, %zero, %one, %x) : (vector<2x2xi32>, index, index, i32) -> ()
  return
}
