// RUN: toy-opt %s --lower-to-llvm | toy-translate --mlir-to-llvmir > %t.ll
// RUN: FileCheck %s < %t.ll
// RUN: %if llvm-as %{ llvm-as %t.ll -o %t.bc %}

// CHECK-LABEL: define float @sum(
// CHECK: @llvm.vscale
// CHECK: @llvm.stepvector.nxv4i64
// CHECK: @llvm.masked.load.nxv4f32
// CHECK: @llvm.fma.nxv4f32
// CHECK: @llvm.vector.reduce.fadd.nxv4f32
func.func @sum(%m: memref<?xf32>, %x: f32) -> f32 {
  %i = vector.vscale
  %v = vector.transfer_read %m[%i], %x : memref<?xf32>, vector<[4]xf32>
  %all = vector.broadcast %x : f32 to vector<[4]xf32>
  %terms = vector.fma %v, %v, %all : vector<[4]xf32>
  %sum = vector.reduction <add>, %terms : vector<[4]xf32> into f32
  return %sum : f32
}

// CHECK-LABEL: define [2 x <vscale x 4 x i32>] @rows(
// CHECK-COUNT-2: add <vscale x 4 x i32>
func.func @rows(%v: vector<2x[4]xi32>) -> vector<2x[4]xi32> {
  %twice = arith.addi %v, %v : vector<2x[4]xi32>
  return %twice : vector<2x[4]xi32>
}
