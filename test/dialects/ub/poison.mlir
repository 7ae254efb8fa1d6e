// RUN: toy-opt %s --canonicalize | FileCheck %s
// RUN: toy-opt %s --convert-ub-to-llvm | FileCheck %s --check-prefix=LLVM

// CHECK-LABEL: @spreads
// CHECK-NEXT: %[[POISON:.*]] = ub.poison : f32
// CHECK-NEXT: return %[[POISON]], %arg0
// LLVM: llvm.mlir.poison : i32
func.func @spreads(%a: i32, %c: i1) -> (f32, i32) {
  %poison = ub.poison <#ub.poison> : i32
  %sum = arith.addi %a, %poison : i32
  %float = arith.sitofp %sum : i32 to f32
  %0 = math.sin %float : f32
  %1 = arith.select %c, %sum, %a : i32
  return %0, %1 : f32, i32
}

// CHECK: ub.unreachable
// LLVM: llvm.unreachable
func.func @never() {
  ub.unreachable
}
