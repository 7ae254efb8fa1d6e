// RUN: toy-opt %s --canonicalize --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: @constant_bounds(
// CHECK-NEXT: %cst = arith.constant dense<false> : vector<4x4xi1>
// CHECK-NEXT: %cst_0 = arith.constant dense<true> : vector<4xi1>
// CHECK-NEXT: %0 = vector.constant_mask [2, 4] : vector<4x4xi1>
// CHECK-NEXT: return %0, %cst_0, %cst
func.func @constant_bounds(%n: index) -> (vector<4x4xi1>, vector<4xi1>, vector<4x4xi1>) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c9 = arith.constant 9 : index
  %0 = vector.create_mask %c2, %c9 : vector<4x4xi1>
  %1 = vector.create_mask %c9 : vector<4xi1>
  %2 = vector.create_mask %n, %c0 : vector<4x4xi1>
  return %0, %1, %2 : vector<4x4xi1>, vector<4xi1>, vector<4x4xi1>
}

// CHECK-LABEL: @scalable(
// CHECK-NEXT: %cst = arith.constant dense<true> : vector<[4]xi1>
// CHECK-NEXT: %c4 = arith.constant 4 : index
// CHECK-NEXT: %0 = vector.create_mask %c4 : vector<[4]xi1>
// CHECK-NEXT: return %0, %cst
func.func @scalable() -> (vector<[4]xi1>, vector<[4]xi1>) {
  %c4 = arith.constant 4 : index
  %0 = vector.create_mask %c4 : vector<[4]xi1>
  %scale = vector.vscale
  %all = arith.muli %scale, %c4 : index
  %1 = vector.create_mask %all : vector<[4]xi1>
  return %0, %1 : vector<[4]xi1>, vector<[4]xi1>
}

// CHECK-LABEL: @moved(
// CHECK-NEXT: %cst = arith.constant dense<false> : vector<4xi1>
// CHECK-NEXT: %c1 = arith.constant 1 : index
// CHECK-NEXT: %0 = vector.create_mask %arg0, %c1 : vector<4x2xi1>
// CHECK-NEXT: %1 = vector.create_mask %arg0 : vector<4xi1>
// CHECK-NEXT: %2 = vector.constant_mask [1] : vector<2xi1>
// CHECK-NEXT: return %0, %1, %cst, %2
func.func @moved(%n: index) -> (vector<4x2xi1>, vector<4xi1>, vector<4xi1>, vector<2xi1>) {
  %c1 = arith.constant 1 : index
  %mask = vector.create_mask %c1, %n : vector<2x4xi1>
  %0 = vector.transpose %mask, [1, 0] : vector<2x4xi1> to vector<4x2xi1>
  %1 = vector.extract %mask[0] : vector<4xi1> from vector<2x4xi1>
  %2 = vector.extract %mask[1] : vector<4xi1> from vector<2x4xi1>
  %column = vector.constant_mask [3, 1] : vector<4x1xi1>
  %flat = vector.shape_cast %column : vector<4x1xi1> to vector<4xi1>
  %3 = vector.extract_strided_slice %flat {offsets = [2], sizes = [2], strides = [1]} : vector<4xi1> to vector<2xi1>
  return %0, %1, %2, %3 : vector<4x2xi1>, vector<4xi1>, vector<4xi1>, vector<2xi1>
}

// CHECK-LABEL: @unknown_bound_matters(
// CHECK-NEXT: %0 = vector.create_mask %arg0, %arg0 : vector<4x1xi1>
// CHECK-NEXT: %1 = vector.shape_cast %0 : vector<4x1xi1> to vector<4xi1>
// CHECK-NEXT: %2 = vector.extract %0[1] : vector<1xi1> from vector<4x1xi1>
// CHECK-NEXT: %3 = vector.extract_strided_slice %0 {offsets = [2], sizes = [2], strides = [1]} : vector<4x1xi1> to vector<2x1xi1>
// CHECK-NEXT: return %1, %2, %3
func.func @unknown_bound_matters(%n: index) -> (vector<4xi1>, vector<1xi1>, vector<2x1xi1>) {
  %mask = vector.create_mask %n, %n : vector<4x1xi1>
  %0 = vector.shape_cast %mask : vector<4x1xi1> to vector<4xi1>
  %1 = vector.extract %mask[1] : vector<1xi1> from vector<4x1xi1>
  %2 = vector.extract_strided_slice %mask {offsets = [2], sizes = [2], strides = [1]} : vector<4x1xi1> to vector<2x1xi1>
  return %0, %1, %2 : vector<4xi1>, vector<1xi1>, vector<2x1xi1>
}

// CHECK-LABEL: @idle_regions(
// CHECK-NEXT: %0 = vector.reduction <add>, %arg0 : vector<4xf32> into f32
// CHECK-NEXT: %1 = arith.select %arg2, %arg0, %arg1 : vector<4xi1>, vector<4xf32>
// CHECK-NEXT: return %0, %arg0, %1
func.func @idle_regions(%v: vector<4xf32>, %other: vector<4xf32>, %mask: vector<4xi1>) -> (f32, vector<4xf32>, vector<4xf32>) {
  %all = arith.constant dense<true> : vector<4xi1>
  %0 = vector.mask %all { vector.reduction <add>, %v : vector<4xf32> into f32 } : vector<4xi1> -> f32
  %1 = vector.mask %mask { vector.yield %v : vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  %2 = vector.mask %mask, %other { vector.yield %v : vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  return %0, %1, %2 : f32, vector<4xf32>, vector<4xf32>
}

// CHECK-LABEL: @one_element(
// CHECK-NEXT: %0 = vector.extract %arg0[0] : f32 from vector<1xf32>
// CHECK-NEXT: %1 = vector.extract %arg0[0] : f32 from vector<1xf32>
// CHECK-NEXT: %2 = arith.addf %1, %arg1 fastmath<nnan> : f32
// CHECK-NEXT: %3 = vector.shape_cast %arg2 : vector<2x1xi32> to vector<2xi32>
// CHECK-NEXT: %4 = arith.minui %arg3, %3 : vector<2xi32>
// CHECK-NEXT: %5 = arith.xori %arg3, %4 : vector<2xi32>
// CHECK-NEXT: return %0, %2, %5
func.func @one_element(%v: vector<1xf32>, %acc: f32, %column: vector<2x1xi32>, %accs: vector<2xi32>) -> (f32, f32, vector<2xi32>) {
  %0 = vector.reduction <mul>, %v : vector<1xf32> into f32
  %1 = vector.reduction <add>, %v, %acc fastmath<nnan> : vector<1xf32> into f32
  %2 = vector.multi_reduction <minui>, %column, %accs [1] : vector<2x1xi32> to vector<2xi32>
  %3 = vector.multi_reduction <xor>, %2, %accs [] : vector<2xi32> to vector<2xi32>
  return %0, %1, %3 : f32, f32, vector<2xi32>
}

// A lane that is not set leaves the accumulator as it is.
// CHECK-LABEL: @one_masked_element(
// CHECK-NEXT: %0 = vector.shape_cast %arg2 : vector<2x1xi1> to vector<2xi1>
// CHECK-NEXT: %1 = vector.shape_cast %arg0 : vector<2x1xf32> to vector<2xf32>
// CHECK-NEXT: %2 = arith.addf %arg1, %1 : vector<2xf32>
// CHECK-NEXT: %3 = arith.select %0, %2, %arg1 : vector<2xi1>, vector<2xf32>
// CHECK-NEXT: return %3
func.func @one_masked_element(%v: vector<2x1xf32>, %acc: vector<2xf32>, %mask: vector<2x1xi1>) -> vector<2xf32> {
  %0 = vector.mask %mask { vector.multi_reduction <add>, %v, %acc [1] : vector<2x1xf32> to vector<2xf32> } : vector<2x1xi1> -> vector<2xf32>
  return %0 : vector<2xf32>
}

// CHECK-LABEL: @maybe_not_one_element(
// CHECK-NEXT: %0 = vector.mask %arg1 { vector.reduction <add>, %arg0 : vector<1xf32> into f32 } : vector<1xi1> -> f32
// CHECK-NEXT: %1 = vector.reduction <add>, %arg2 : vector<[1]xf32> into f32
// CHECK-NEXT: return %0, %1
func.func @maybe_not_one_element(%v: vector<1xf32>, %mask: vector<1xi1>, %scalable: vector<[1]xf32>) -> (f32, f32) {
  %0 = vector.mask %mask { vector.reduction <add>, %v : vector<1xf32> into f32 } : vector<1xi1> -> f32
  %1 = vector.reduction <add>, %scalable : vector<[1]xf32> into f32
  return %0, %1 : f32, f32
}
