// RUN: toy-opt %s --canonicalize | FileCheck %s

// CHECK-LABEL: @floats
// CHECK-DAG: arith.constant dense<[2.000000e+00, -4.000000e+00]> : vector<2xf16>
// CHECK-DAG: arith.constant 1.500000e+00 : f64
// CHECK-DAG: arith.constant dense<[false, true]>
// CHECK-NOT: math.
func.func @floats() -> (vector<2xf16>, f64, vector<2xi1>) {
  %ties = arith.constant dense<[2.5, -3.5]> : vector<2xf16>
  %square = arith.constant 2.25 : f64
  %tiny = arith.constant dense<[0x007FFFFF, 0x00800000]> : vector<2xf32>
  %0 = math.roundeven %ties : vector<2xf16>
  %1 = math.sqrt %square : f64
  %2 = math.isnormal %tiny : vector<2xf32>
  return %0, %1, %2 : vector<2xf16>, f64, vector<2xi1>
}

// CHECK-LABEL: @integers
// CHECK-DAG: arith.constant dense<[-13, -1, 0, 1]>
// CHECK-DAG: arith.constant 97 : i100
func.func @integers() -> (vector<4xi8>, i100) {
  %bases = arith.constant dense<[3, -1, 2, 0]> : vector<4xi8>
  %powers = arith.constant dense<[5, -3, -1, 0]> : vector<4xi8>
  %five = arith.constant 5 : i100
  %0 = math.ipowi %bases, %powers : vector<4xi8>
  %1 = math.ctlz %five : i100
  return %0, %1 : vector<4xi8>, i100
}

// CHECK-LABEL: @outside_the_domain
// CHECK: math.log
// CHECK-NEXT: math.ipowi
func.func @outside_the_domain() -> (f32, i32) {
  %negative = arith.constant -1.0 : f32
  %zero = arith.constant 0 : i32
  %minus = arith.constant -1 : i32
  %0 = math.log %negative : f32
  %1 = math.ipowi %zero, %minus : i32
  return %0, %1 : f32, i32
}

// The last bit of each of these depends on the C library.
// CHECK-LABEL: @approximations
// CHECK: math.acosh
// CHECK-NEXT: math.erf
// CHECK-NEXT: math.sin
// CHECK-NEXT: math.powf
// CHECK-NEXT: math.exp
func.func @approximations() -> (f64, f64, f32, f64, vector<2xf32>) {
  %x = arith.constant 2.5 : f64
  %one = arith.constant 1.0 : f32
  %lanes = arith.constant dense<[0.0, 0.5]> : vector<2xf32>
  %0 = math.acosh %x : f64
  %1 = math.erf %x : f64
  %2 = math.sin %one : f32
  %3 = math.powf %x, %x : f64
  %4 = math.exp %lanes : vector<2xf32>
  return %0, %1, %2, %3, %4 : f64, f64, f32, f64, vector<2xf32>
}

// CHECK-LABEL: @exact_or_allowed
// CHECK-DAG: arith.constant dense<[1.000000e+00, 0.000000e+00]>
// CHECK-DAG: arith.constant -0.000000e+00 : f64
// CHECK-DAG: arith.constant 0.841470957 : f32
// CHECK-NOT: math.
func.func @exact_or_allowed() -> (vector<2xf32>, f64, f32) {
  %lanes = arith.constant dense<[0.0, 0xFF800000]> : vector<2xf32>
  %zero = arith.constant -0.0 : f64
  %one = arith.constant 1.0 : f32
  %0 = math.exp %lanes : vector<2xf32>
  %1 = math.log1p %zero : f64
  %2 = math.sin %one fastmath<afn> : f32
  return %0, %1, %2 : vector<2xf32>, f64, f32
}
