// RUN: toy-opt %s --convert-arith-to-llvm | FileCheck %s

// CHECK-LABEL: @flags
// CHECK-NEXT: llvm.add %arg0, %arg0 overflow<nuw> {tag} : i32
// CHECK-NEXT: llvm.sdiv exact %arg0, %arg0 : i32
// CHECK-NEXT: llvm.fmul %arg1, %arg1 {fastmathFlags = #llvm.fastmath<nsz, reassoc>} : f32
// CHECK-NEXT: constrained.fptrunc %arg1 towardzero ignore : f32 to f16
func.func @flags(%a: i32, %x: f32) {
  %0 = arith.addi %a, %a overflow<nuw> {tag} : i32
  %1 = arith.divsi %a, %a exact : i32
  %2 = arith.mulf %x, %x fastmath<reassoc,nsz> : f32
  %3 = arith.truncf %x toward_zero : f32 to f16
  return
}

// CHECK-LABEL: @indices
// CHECK-NEXT: %[[WIDE:.*]] = llvm.zext %arg0 : i32 to i64
// CHECK-NEXT: %[[SQUARE:.*]] = llvm.mul %[[WIDE]], %[[WIDE]] : i64
// CHECK-NEXT: return %[[SQUARE]]
func.func @indices(%a: i32) -> i64 {
  %0 = arith.index_castui %a : i32 to index
  %1 = arith.muli %0, %0 : index
  %2 = arith.index_cast %1 : index to i64
  return %2 : i64
}

// CHECK-LABEL: @rows
// CHECK-COUNT-6: llvm.fneg {{.*}} : vector<4xf32>
// CHECK-NEXT: llvm.insertvalue {{.*}}[1, 2]
func.func @rows(%v: vector<2x3x4xf32>) -> vector<2x3x4xf32> {
  %0 = arith.negf %v : vector<2x3x4xf32>
  return %0 : vector<2x3x4xf32>
}

// CHECK-LABEL: @rounding_division
// CHECK: llvm.sdiv
// CHECK-NOT: arith.
func.func @rounding_division(%a: i32, %b: i32) -> i32 {
  %0 = arith.floordivsi %a, %b : i32
  return %0 : i32
}

// CHECK-LABEL: @left_alone
// CHECK-NEXT: arith.addf {{.*}} f8E5M2
// CHECK-NEXT: arith.addf {{.*}} tensor<2xf32>
func.func @left_alone(%x: f8E5M2, %t: tensor<2xf32>) {
  %0 = arith.addf %x, %x : f8E5M2
  %1 = arith.addf %t, %t : tensor<2xf32>
  return
}
