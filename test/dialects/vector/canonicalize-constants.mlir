// RUN: toy-opt %s --canonicalize --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: @small(
// CHECK-NEXT: %cst = arith.constant dense<[3, 9, 4, 2]> : vector<4xi8>
// CHECK-NEXT: %cst_0 = arith.constant dense<[4, 9, 3]> : vector<3xi8>
// CHECK-NEXT: %cst_1 = arith.constant dense<[4, 3]> : vector<2xi8>
// CHECK-NEXT: return %cst, %cst_0, %cst_1
func.func @small() -> (vector<4xi8>, vector<3xi8>, vector<2xi8>) {
  %v = arith.constant dense<[[1, 2], [3, 4]]> : vector<2x2xi8>
  %nine = arith.constant 9 : i8
  %0 = vector.transpose %v, [1, 0] : vector<2x2xi8> to vector<2x2xi8>
  %1 = vector.insert %nine, %0 [0, 0] : i8 into vector<2x2xi8>
  %2 = vector.shape_cast %1 : vector<2x2xi8> to vector<4xi8>
  %even, %odd = vector.deinterleave %2 : vector<4xi8> -> vector<2xi8>
  %3 = vector.interleave %odd, %even : vector<2xi8> -> vector<4xi8>
  %4 = vector.shuffle %even, %odd [3, -1, 2] : vector<2xi8>, vector<2xi8>
  %a, %b = vector.to_elements %odd : vector<2xi8>
  %5 = vector.from_elements %b, %a : vector<2xi8>
  return %3, %4, %5 : vector<4xi8>, vector<3xi8>, vector<2xi8>
}

// CHECK-LABEL: @splats_of_any_size(
// CHECK-NEXT: %cst = arith.constant dense<1.000000e+00> : vector<1000000x[4]xf32>
// CHECK-NEXT: return %cst
func.func @splats_of_any_size(%i: index) -> vector<1000000x[4]xf32> {
  %one = arith.constant 1.0 : f32
  %0 = vector.broadcast %one : f32 to vector<1000000x1000000x[4]xf32>
  %1 = vector.transpose %0, [1, 0, 2] : vector<1000000x1000000x[4]xf32> to vector<1000000x1000000x[4]xf32>
  %2 = vector.insert %one, %1 [%i, 0, 0] : f32 into vector<1000000x1000000x[4]xf32>
  %3 = vector.extract %2[%i] : vector<1000000x[4]xf32> from vector<1000000x1000000x[4]xf32>
  return %3 : vector<1000000x[4]xf32>
}

// CHECK-LABEL: @would_grow(
// CHECK-NEXT: %cst = arith.constant dense<[1, 2]> : vector<2xi8>
// CHECK-NEXT: %cst_0 = arith.constant dense<0.000000e+00> : vector<100000xf32>
// CHECK-NEXT: %cst_1 = arith.constant -0.000000e+00 : f32
// CHECK-NEXT: %0 = vector.insert %cst_1, %cst_0 [7] : f32 into vector<100000xf32>
// CHECK-NEXT: %1 = vector.broadcast %cst : vector<2xi8> to vector<3x2xi8>
// CHECK-NEXT: return %0, %1
func.func @would_grow() -> (vector<100000xf32>, vector<3x2xi8>) {
  %zeros = arith.constant dense<0.0> : vector<100000xf32>
  %negative = arith.constant -0.0 : f32
  %0 = vector.insert %negative, %zeros [7] : f32 into vector<100000xf32>
  %pair = arith.constant dense<[1, 2]> : vector<2xi8>
  %1 = vector.broadcast %pair : vector<2xi8> to vector<3x2xi8>
  return %0, %1 : vector<100000xf32>, vector<3x2xi8>
}

// CHECK-LABEL: @poison(
// CHECK-NEXT: %0 = ub.poison : i8
// CHECK-NEXT: %1 = ub.poison : vector<2x2xi8>
// CHECK-NEXT: return %0, %1
func.func @poison(%v: vector<4xi8>, %x: i8) -> (i8, vector<2x2xi8>) {
  %c4 = arith.constant 4 : index
  %0 = vector.extract %v[%c4] : i8 from vector<4xi8>
  %1 = vector.insert %x, %v [-1] : i8 into vector<4xi8>
  %2 = vector.shape_cast %1 : vector<4xi8> to vector<2x2xi8>
  return %0, %2 : i8, vector<2x2xi8>
}

// A scalable vector may be longer than its type says.
// CHECK-LABEL: @constant_indices(
// CHECK-NEXT: %c4 = arith.constant 4 : index
// CHECK-NEXT: %0 = vector.extract %arg0[3] : i8 from vector<[4]xi8>
// CHECK-NEXT: %1 = vector.extract %arg0[%c4] : i8 from vector<[4]xi8>
// CHECK-NEXT: return %0, %1
func.func @constant_indices(%v: vector<[4]xi8>) -> (i8, i8) {
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %0 = vector.extract %v[%c3] : i8 from vector<[4]xi8>
  %1 = vector.extract %v[%c4] : i8 from vector<[4]xi8>
  return %0, %1 : i8, i8
}

// CHECK-LABEL: @bitcasts(
// CHECK-NEXT: %cst = arith.constant dense<1> : vector<2xi16>
// CHECK-NEXT: %cst_0 = arith.constant dense<257> : vector<2xi16>
// CHECK-NEXT: %0 = vector.bitcast %cst : vector<2xi16> to vector<4xi8>
// CHECK-NEXT: return %cst_0, %arg0, %0
func.func @bitcasts(%v: vector<4xi8>) -> (vector<2xi16>, vector<4xi8>, vector<4xi8>) {
  %ones = arith.constant dense<1> : vector<4xi8>
  %0 = vector.bitcast %ones : vector<4xi8> to vector<2xi16>
  %1 = vector.bitcast %v : vector<4xi8> to vector<1xf32>
  %2 = vector.bitcast %1 : vector<1xf32> to vector<4xi8>
  %wide = arith.constant dense<1> : vector<2xi16>
  %3 = vector.bitcast %wide : vector<2xi16> to vector<4xi8>
  return %0, %2, %3 : vector<2xi16>, vector<4xi8>, vector<4xi8>
}
