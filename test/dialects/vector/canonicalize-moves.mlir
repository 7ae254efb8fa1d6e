// RUN: toy-opt %s --canonicalize --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: @identities(
// CHECK-NEXT: return %arg0
func.func @identities(%v: vector<1x1x4xf32>, %other: vector<1x1x4xf32>) -> vector<1x1x4xf32> {
  %0 = vector.transpose %v, [1, 0, 2] : vector<1x1x4xf32> to vector<1x1x4xf32>
  %1 = vector.shuffle %other, %0 [1] : vector<1x1x4xf32>, vector<1x1x4xf32>
  %2 = vector.insert_strided_slice %1, %other {offsets = [0, 0, 0], strides = [1, 1, 1]} : vector<1x1x4xf32> into vector<1x1x4xf32>
  %row = vector.extract %2[0, 0] : vector<4xf32> from vector<1x1x4xf32>
  %3 = vector.insert %row, %2 [0, 0] : vector<4xf32> into vector<1x1x4xf32>
  %part = vector.extract_strided_slice %3 {offsets = [0, 0, 1], sizes = [1, 1, 2], strides = [1, 1, 1]} : vector<1x1x4xf32> to vector<1x1x2xf32>
  %4 = vector.insert_strided_slice %part, %3 {offsets = [0, 0, 1], strides = [1, 1, 1]} : vector<1x1x2xf32> into vector<1x1x4xf32>
  return %4 : vector<1x1x4xf32>
}

// CHECK-LABEL: @chains(
// CHECK-NEXT: %0 = vector.transpose %arg0, [2, 1, 0] : vector<2x3x4xf32> to vector<4x3x2xf32>
// CHECK-NEXT: %1 = vector.shape_cast %arg1 : vector<4xf32> to vector<2x2xf32>
// CHECK-NEXT: %2 = vector.broadcast %arg1 : vector<4xf32> to vector<6x4xf32>
// CHECK-NEXT: return %0, %1, %2
func.func @chains(%v: vector<2x3x4xf32>, %row: vector<4xf32>) -> (vector<4x3x2xf32>, vector<2x2xf32>, vector<6x4xf32>) {
  %0 = vector.transpose %v, [1, 2, 0] : vector<2x3x4xf32> to vector<3x4x2xf32>
  %1 = vector.transpose %0, [1, 0, 2] : vector<3x4x2xf32> to vector<4x3x2xf32>
  %2 = vector.shape_cast %row : vector<4xf32> to vector<1x4xf32>
  %3 = vector.transpose %2, [1, 0] : vector<1x4xf32> to vector<4x1xf32>
  %4 = vector.shape_cast %3 : vector<4x1xf32> to vector<2x2xf32>
  %5 = vector.broadcast %2 : vector<1x4xf32> to vector<2x4xf32>
  %6 = vector.broadcast %5 : vector<2x4xf32> to vector<3x2x4xf32>
  %7 = vector.transpose %6, [1, 0, 2] : vector<3x2x4xf32> to vector<2x3x4xf32>
  %8 = vector.shape_cast %7 : vector<2x3x4xf32> to vector<6x4xf32>
  return %1, %4, %8 : vector<4x3x2xf32>, vector<2x2xf32>, vector<6x4xf32>
}

// The source could be broadcast to each new type, but with other elements.
// CHECK-LABEL: @broadcast_stays(
// CHECK-NEXT: %0 = vector.broadcast %arg0 : vector<4x1xf32> to vector<2x4x3xf32>
// CHECK-NEXT: %1 = vector.shape_cast %0 : vector<2x4x3xf32> to vector<3x4x2xf32>
// CHECK-NEXT: %2 = vector.broadcast %arg1 : vector<2xf32> to vector<2x2xf32>
// CHECK-NEXT: %3 = vector.transpose %2, [1, 0] : vector<2x2xf32> to vector<2x2xf32>
// CHECK-NEXT: return %1, %3
func.func @broadcast_stays(%column: vector<4x1xf32>, %row: vector<2xf32>) -> (vector<3x4x2xf32>, vector<2x2xf32>) {
  %0 = vector.broadcast %column : vector<4x1xf32> to vector<2x4x3xf32>
  %1 = vector.shape_cast %0 : vector<2x4x3xf32> to vector<3x4x2xf32>
  %2 = vector.broadcast %row : vector<2xf32> to vector<2x2xf32>
  %3 = vector.transpose %2, [1, 0] : vector<2x2xf32> to vector<2x2xf32>
  return %1, %3 : vector<3x4x2xf32>, vector<2x2xf32>
}

// CHECK-LABEL: @scalars(
// CHECK-NEXT: %0 = vector.broadcast %arg0 : f32 to vector<2xf32>
// CHECK-NEXT: %1 = vector.from_elements %arg0, %arg0, %arg1, %arg1 : vector<2x2xf32>
// CHECK-NEXT: return %0, %1, %arg1, %arg2
func.func @scalars(%x: f32, %y: f32, %dest: vector<2xf32>) -> (vector<2xf32>, vector<2x2xf32>, f32, vector<2xf32>) {
  %0 = vector.from_elements %x, %x : vector<2xf32>
  %1 = vector.insert %x, %0 [1] : f32 into vector<2xf32>
  %2 = vector.from_elements %x, %y, %x, %y : vector<2x2xf32>
  %3 = vector.transpose %2, [1, 0] : vector<2x2xf32> to vector<2x2xf32>
  %4 = vector.insert %x, %dest [1] : f32 into vector<2xf32>
  %5 = vector.insert %y, %4 [0] : f32 into vector<2xf32>
  %6:2 = vector.to_elements %5 : vector<2xf32>
  %7:2 = vector.to_elements %dest : vector<2xf32>
  %8 = vector.from_elements %7#0, %7#1 : vector<2xf32>
  return %1, %3, %6#0, %8 : vector<2xf32>, vector<2x2xf32>, f32, vector<2xf32>
}

// The last element comes from the destination.
// CHECK-LABEL: @overwritten(
// CHECK-NEXT: %0 = vector.insert %arg0, %arg2 [0] : f32 into vector<3xf32>
// CHECK-NEXT: %1 = vector.insert %arg0, %0 [1] : f32 into vector<3xf32>
// CHECK-NEXT: return %1
func.func @overwritten(%x: f32, %y: f32, %dest: vector<3xf32>) -> vector<3xf32> {
  %0 = vector.insert %x, %dest [0] : f32 into vector<3xf32>
  %1 = vector.insert %y, %0 [1] : f32 into vector<3xf32>
  %2 = vector.insert %x, %1 [1] : f32 into vector<3xf32>
  return %2 : vector<3xf32>
}

// CHECK-LABEL: @extract_sees_through(
// CHECK-NEXT: %0 = vector.extract %arg2[1] : f32 from vector<2xf32>
// CHECK-NEXT: %1 = vector.extract %arg0[1, 4] : f32 from vector<4x6xf32>
// CHECK-NEXT: return %arg1, %0, %1
func.func @extract_sees_through(%v: vector<4x6xf32>, %x: f32, %part: vector<2xf32>) -> (f32, f32, f32) {
  %0 = vector.shape_cast %v : vector<4x6xf32> to vector<3x8xf32>
  %1 = vector.transpose %0, [1, 0] : vector<3x8xf32> to vector<8x3xf32>
  %2 = vector.insert %x, %1 [2, 0] : f32 into vector<8x3xf32>
  %3 = vector.insert_strided_slice %part, %2 {offsets = [3, 1], strides = [1]} : vector<2xf32> into vector<8x3xf32>
  %4 = vector.extract_strided_slice %3 {offsets = [2], sizes = [2], strides = [1]} : vector<8x3xf32> to vector<2x3xf32>
  %5 = vector.shuffle %4, %4 [3, 0] : vector<2x3xf32>, vector<2x3xf32>
  %6 = vector.extract %5[1, 0] : f32 from vector<2x3xf32>
  %7 = vector.extract %5[0, 2] : f32 from vector<2x3xf32>
  %row = vector.extract %5[1] : vector<3xf32> from vector<2x3xf32>
  %8 = vector.extract %row[1] : f32 from vector<3xf32>
  return %6, %7, %8 : f32, f32, f32
}

// CHECK-LABEL: @extract_may_overlap(
// CHECK-NEXT: %0 = vector.insert %arg1, %arg0 [0, %arg2] : f32 into vector<2x2xf32>
// CHECK-NEXT: %1 = vector.extract %0[0, 1] : f32 from vector<2x2xf32>
// CHECK-NEXT: %2 = vector.extract %0[0] : vector<2xf32> from vector<2x2xf32>
// CHECK-NEXT: return %1, %2
func.func @extract_may_overlap(%v: vector<2x2xf32>, %x: f32, %i: index) -> (f32, vector<2xf32>) {
  %0 = vector.insert %x, %v [0, %i] : f32 into vector<2x2xf32>
  %1 = vector.extract %0[0, 1] : f32 from vector<2x2xf32>
  %2 = vector.extract %0[0] : vector<2xf32> from vector<2x2xf32>
  return %1, %2 : f32, vector<2xf32>
}

// CHECK-LABEL: @parts_of_broadcast(
// CHECK-NEXT: %0 = vector.extract %arg0[%arg1, 0] : f32 from vector<4x1xf32>
// CHECK-NEXT: %1 = vector.broadcast %arg0 : vector<4x1xf32> to vector<4x3xf32>
// CHECK-NEXT: %2 = vector.extract_strided_slice %arg0 {offsets = [1, 0], sizes = [2, 1], strides = [1, 1]} : vector<4x1xf32> to vector<2x1xf32>
// CHECK-NEXT: %3 = vector.broadcast %2 : vector<2x1xf32> to vector<1x2x3xf32>
// CHECK-NEXT: return %0, %1, %3
func.func @parts_of_broadcast(%v: vector<4x1xf32>, %i: index) -> (f32, vector<4x3xf32>, vector<1x2x3xf32>) {
  %0 = vector.broadcast %v : vector<4x1xf32> to vector<2x4x3xf32>
  %1 = vector.extract %0[%i, %i, 2] : f32 from vector<2x4x3xf32>
  %2 = vector.extract %0[%i] : vector<4x3xf32> from vector<2x4x3xf32>
  %3 = vector.extract_strided_slice %0 {offsets = [1, 1], sizes = [1, 2], strides = [1, 1]} : vector<2x4x3xf32> to vector<1x2x3xf32>
  return %1, %2, %3 : f32, vector<4x3xf32>, vector<1x2x3xf32>
}

// Within the part, beside it, and across its edge.
// CHECK-LABEL: @slices(
// CHECK-NEXT: %0 = vector.insert_strided_slice %arg1, %arg0 {offsets = [2], strides = [1]} : vector<3xf32> into vector<8xf32>
// CHECK-NEXT: %1 = vector.extract_strided_slice %arg1 {offsets = [1], sizes = [2], strides = [1]} : vector<3xf32> to vector<2xf32>
// CHECK-NEXT: %2 = vector.extract_strided_slice %arg0 {offsets = [5], sizes = [2], strides = [1]} : vector<8xf32> to vector<2xf32>
// CHECK-NEXT: %3 = vector.extract_strided_slice %0 {offsets = [4], sizes = [2], strides = [1]} : vector<8xf32> to vector<2xf32>
// CHECK-NEXT: return %1, %2, %3
func.func @slices(%v: vector<8xf32>, %part: vector<3xf32>) -> (vector<2xf32>, vector<2xf32>, vector<2xf32>) {
  %0 = vector.insert_strided_slice %part, %v {offsets = [2], strides = [1]} : vector<3xf32> into vector<8xf32>
  %1 = vector.extract_strided_slice %0 {offsets = [3], sizes = [2], strides = [1]} : vector<8xf32> to vector<2xf32>
  %2 = vector.extract_strided_slice %0 {offsets = [5], sizes = [2], strides = [1]} : vector<8xf32> to vector<2xf32>
  %3 = vector.extract_strided_slice %0 {offsets = [4], sizes = [2], strides = [1]} : vector<8xf32> to vector<2xf32>
  return %1, %2, %3 : vector<2xf32>, vector<2xf32>, vector<2xf32>
}

// CHECK-LABEL: @plainer_ops(
// CHECK-NEXT: %0 = vector.extract %arg0[2] : vector<2xf32> from vector<3x2xf32>
// CHECK-NEXT: %1 = vector.interleave %0, %arg1 : vector<2xf32> -> vector<4xf32>
// CHECK-NEXT: %2 = vector.broadcast %arg1 : vector<2xf32> to vector<1x2xf32>
// CHECK-NEXT: return %1, %2
func.func @plainer_ops(%v: vector<3x2xf32>, %row: vector<2xf32>, %dest: vector<1x2xf32>) -> (vector<4xf32>, vector<1x2xf32>) {
  %0 = vector.extract_strided_slice %v {offsets = [2], sizes = [1], strides = [1]} : vector<3x2xf32> to vector<1x2xf32>
  %1 = vector.shape_cast %0 : vector<1x2xf32> to vector<2xf32>
  %2 = vector.shuffle %1, %row [0, 2, 1, 3] : vector<2xf32>, vector<2xf32>
  %3 = vector.insert %row, %dest [0] : vector<2xf32> into vector<1x2xf32>
  return %2, %3 : vector<4xf32>, vector<1x2xf32>
}
