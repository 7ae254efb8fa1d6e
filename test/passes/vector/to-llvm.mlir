// RUN: toy-opt %s --convert-vector-to-llvm | FileCheck %s --implicit-check-not=' vector.'

// CHECK-LABEL: @elements(
// CHECK: llvm.extractvalue %{{.*}}[1] : !llvm.array<2 x vector<4xf32>>
// CHECK: llvm.extractelement
// CHECK: llvm.insertelement
// CHECK: llvm.insertvalue %{{.*}}[0]
func.func @elements(%v: vector<2x4xf32>, %i: index) -> vector<2x4xf32> {
  %x = vector.extract %v[1, %i] : f32 from vector<2x4xf32>
  %new = vector.insert %x, %v[0, 3] : f32 into vector<2x4xf32>
  return %new : vector<2x4xf32>
}

// CHECK-LABEL: @row_by_an_operand(
// CHECK: arith.cmpi eq, %arg1
// CHECK: arith.select
func.func @row_by_an_operand(%v: vector<2x4xf32>, %i: index) -> vector<4xf32> {
  %row = vector.extract %v[%i] : vector<4xf32> from vector<2x4xf32>
  return %row : vector<4xf32>
}

// CHECK-LABEL: @lanes(
// CHECK: llvm.shufflevector {{.*}} [0, 0]
// CHECK: llvm.shufflevector %{{.*}}, %arg0 [1, 2]
func.func @lanes(%v: vector<2xf32>, %x: f32) -> vector<2xf32> {
  %all = vector.broadcast %x : f32 to vector<2xf32>
  %mixed = vector.shuffle %v, %all [3, 0] : vector<2xf32>, vector<2xf32>
  return %mixed : vector<2xf32>
}

// A sum of floats keeps its order, and so starts from the accumulator.
// CHECK-LABEL: @reductions(
// CHECK: llvm.intr.vector.reduce.fadd{{"?}}(%arg1, %arg0)
// CHECK: %[[MOST:.*]] = {{.*}}llvm.intr.vector.reduce.fmaximum{{"?}}(%arg0)
// CHECK-NEXT: arith.maximumf %arg1, %[[MOST]]
func.func @reductions(%v: vector<4xf32>, %start: f32) -> (f32, f32) {
  %sum = vector.reduction <add>, %v, %start : vector<4xf32> into f32
  %most = vector.reduction <maximumf>, %v, %start : vector<4xf32> into f32
  return %sum, %most : f32, f32
}

// CHECK-LABEL: @outer_product(
// CHECK-COUNT-2: llvm.intr.fma(
func.func @outer_product(%a: vector<2xf32>, %b: vector<4xf32>, %c: vector<2x4xf32>) -> vector<2x4xf32> {
  %new = vector.outerproduct %a, %b, %c : vector<2xf32>, vector<4xf32>
  return %new : vector<2x4xf32>
}

// CHECK-LABEL: @memory(
// CHECK: llvm.load %{{.*}} {alignment = 4 : i64} : !llvm.ptr -> vector<4xf32>
// CHECK: llvm.intr.masked.load
// CHECK: llvm.intr.masked.expandload
// CHECK: llvm.intr.masked.gather
// CHECK: llvm.intr.masked.scatter
// CHECK: llvm.intr.masked.compressstore
// CHECK: llvm.intr.masked.store
// CHECK: llvm.store %{{.*}} {alignment = 4 : i64}
!M = memref<?xf32>
!V = vector<4xf32>
!Mask = vector<4xi1>
func.func @memory(%m: !M, %i: index, %mask: !Mask, %offsets: vector<4xi32>) {
  %0 = vector.load %m[%i] : !M, !V
  %1 = vector.maskedload %m[%i], %mask, %0 : !M, !Mask, !V into !V
  %2 = vector.expandload %m[%i], %mask, %1 : !M, !Mask, !V into !V
  %3 = vector.gather %m[%i][%offsets], %mask, %2 : !M, vector<4xi32>, !Mask, !V into !V
  vector.scatter %m[%i][%offsets], %mask, %3 : !M, vector<4xi32>, !Mask, !V
  vector.compressstore %m[%i], %mask, %3 : !M, !Mask, !V
  vector.maskedstore %m[%i], %mask, %3 : !M, !Mask, !V
  vector.store %3, %m[%i] : !M, !V
  return
}
