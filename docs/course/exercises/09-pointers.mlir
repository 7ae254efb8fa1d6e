// `data` points at an array of f64. Return the sum of its elements at `index` and at `index` + 1, with
// the ops of the `llvm` dialect.
//
// At first it fails with: use of undeclared SSA value name

llvm.func @neighbours(%data: !llvm.ptr, %index: i64) -> f64 {
  %address = llvm.getelementptr %data[%index] : (!llvm.ptr, i64) -> !llvm.ptr, f64
  // TODO: define %sum.
  llvm.return %sum : f64
}

// The results for [1, 20, 300, 4000], at 0 and at 2:
// RUN: toy-opt %s -o %t
// RUN: cat %s %S/../Inputs/09-pointers.mlir | toy-runner --entry-point-result=void | FileCheck %s --match-full-lines
// CHECK: 21
// CHECK-NEXT: 4300

// LLVM IR can be written only if no other dialect is left.
// RUN: toy-translate %s --mlir-to-llvmir -o %t.ll
