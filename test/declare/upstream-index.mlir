// REQUIRES: mlir-opt-22
// RUN: toy-opt %s -I %llvm_prefix/include --load-dialect=%llvm_prefix/include/mlir/Dialect/Index/IR/IndexOps.td --list-skipped > %t.ours 2> %t.err
// RUN: mlir-opt-22 %s | diff - %t.ours
// RUN: FileCheck %s < %t.err
// CHECK: warning: the folder of 'index.add' cannot run

func.func @f(%a: index, %b: index) -> (i1, i32) {
  %0 = index.add %a, %b
  %1 = index.cmp ult(%0, %b)
  %2 = index.casts %0 : index to i32
  return %1, %2 : i1, i32
}
