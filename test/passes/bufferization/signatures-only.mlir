// RUN: toy-opt %s --lower-to-llvm | FileCheck %s

// Tensors become buffers even where no op of their own dialects is there.

// CHECK-LABEL: llvm.func @choose
// CHECK-NOT: tensor
// CHECK: llvm.return
func.func @choose(%which: i1, %a: tensor<4xf32>, %b: tensor<4xf32>) -> tensor<4xf32> {
  %sum = arith.addf %a, %b : tensor<4xf32>
  %chosen = arith.select %which, %sum, %b : tensor<4xf32>
  return %chosen : tensor<4xf32>
}
