// Each kind of reduction, of all lanes and of those that a mask leaves.

// REQUIRES: jit
// RUN: toy-runner %s --entry-point-result=void | FileCheck %s --match-full-lines
// RUN: toy-runner %s --entry-point-result=void -O2 | FileCheck %s --match-full-lines

func.func @whole(%ints: vector<4xi32>, %floats: vector<4xf32>) {
  // CHECK: 20
  %0 = vector.reduction <add>, %ints : vector<4xi32> into i32
  vector.print %0 : i32
  // CHECK-NEXT: -1080
  %1 = vector.reduction <mul>, %ints : vector<4xi32> into i32
  vector.print %1 : i32
  // CHECK-NEXT: 5
  %2 = vector.reduction <minui>, %ints : vector<4xi32> into i32
  vector.print %2 : i32
  // CHECK-NEXT: -3
  %3 = vector.reduction <maxui>, %ints : vector<4xi32> into i32
  vector.print %3 : i32
  // CHECK-NEXT: -3
  %4 = vector.reduction <minsi>, %ints : vector<4xi32> into i32
  vector.print %4 : i32
  // CHECK-NEXT: 12
  %5 = vector.reduction <maxsi>, %ints : vector<4xi32> into i32
  vector.print %5 : i32
  // CHECK-NEXT: -14
  %6 = vector.reduction <xor>, %ints : vector<4xi32> into i32
  vector.print %6 : i32
  // CHECK-NEXT: -6
  %7 = vector.reduction <mul>, %floats : vector<4xf32> into f32
  vector.print %7 : f32
  // CHECK-NEXT: -2
  %8 = vector.reduction <minnumf>, %floats : vector<4xf32> into f32
  vector.print %8 : f32
  // CHECK-NEXT: 8
  %9 = vector.reduction <maxnumf>, %floats : vector<4xf32> into f32
  vector.print %9 : f32
  // CHECK-NEXT: -2
  %10 = vector.reduction <minimumf>, %floats : vector<4xf32> into f32
  vector.print %10 : f32
  // CHECK-NEXT: 8
  %11 = vector.reduction <maximumf>, %floats : vector<4xf32> into f32
  vector.print %11 : f32
  return
}

func.func @masked(%ints: vector<4xi32>, %floats: vector<4xf32>, %mask: vector<4xi1>) {
  // CHECK-NEXT: 11
  %0 = vector.mask %mask { vector.reduction <add>, %ints : vector<4xi32> into i32 } : vector<4xi1> -> i32
  vector.print %0 : i32
  // CHECK-NEXT: 30
  %1 = vector.mask %mask { vector.reduction <mul>, %ints : vector<4xi32> into i32 } : vector<4xi1> -> i32
  vector.print %1 : i32
  // CHECK-NEXT: 5
  %2 = vector.mask %mask { vector.reduction <minui>, %ints : vector<4xi32> into i32 } : vector<4xi1> -> i32
  vector.print %2 : i32
  // CHECK-NEXT: 6
  %3 = vector.mask %mask { vector.reduction <maxui>, %ints : vector<4xi32> into i32 } : vector<4xi1> -> i32
  vector.print %3 : i32
  // CHECK-NEXT: 5
  %4 = vector.mask %mask { vector.reduction <minsi>, %ints : vector<4xi32> into i32 } : vector<4xi1> -> i32
  vector.print %4 : i32
  // CHECK-NEXT: 6
  %5 = vector.mask %mask { vector.reduction <maxsi>, %ints : vector<4xi32> into i32 } : vector<4xi1> -> i32
  vector.print %5 : i32
  // CHECK-NEXT: 3
  %6 = vector.mask %mask { vector.reduction <xor>, %ints : vector<4xi32> into i32 } : vector<4xi1> -> i32
  vector.print %6 : i32
  // CHECK-NEXT: 12
  %7 = vector.mask %mask { vector.reduction <mul>, %floats : vector<4xf32> into f32 } : vector<4xi1> -> f32
  vector.print %7 : f32
  // CHECK-NEXT: 1.5
  %8 = vector.mask %mask { vector.reduction <minnumf>, %floats : vector<4xf32> into f32 } : vector<4xi1> -> f32
  vector.print %8 : f32
  // CHECK-NEXT: 8
  %9 = vector.mask %mask { vector.reduction <maxnumf>, %floats : vector<4xf32> into f32 } : vector<4xi1> -> f32
  vector.print %9 : f32
  // CHECK-NEXT: 1.5
  %10 = vector.mask %mask { vector.reduction <minimumf>, %floats : vector<4xf32> into f32 } : vector<4xi1> -> f32
  vector.print %10 : f32
  // CHECK-NEXT: 8
  %11 = vector.mask %mask { vector.reduction <maximumf>, %floats : vector<4xf32> into f32 } : vector<4xi1> -> f32
  vector.print %11 : f32
  return
}

func.func @main() {
  %ints = arith.constant dense<[6, -3, 5, 12]> : vector<4xi32>
  %floats = arith.constant dense<[1.5, -2.0, 8.0, 0.25]> : vector<4xf32>
  %mask = arith.constant dense<[true, false, true, false]> : vector<4xi1>
  %others = arith.constant dense<[6, 100, 5, -100]> : vector<4xi32>
  %other_floats = arith.constant dense<[1.5, 100.0, 8.0, -100.0]> : vector<4xf32>
  call @whole(%ints, %floats) : (vector<4xi32>, vector<4xf32>) -> ()
  call @masked(%others, %other_floats, %mask) : (vector<4xi32>, vector<4xf32>, vector<4xi1>) -> ()
  return
}
