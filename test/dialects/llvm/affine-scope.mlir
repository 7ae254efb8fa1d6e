// Affine ops stay valid when the function around them is lowered first.
// RUN: toy-opt %s --convert-func-to-llvm | FileCheck %s

// CHECK-LABEL: llvm.func @count
// CHECK-NEXT: %[[N:.+]] = builtin.unrealized_conversion_cast %arg0 : i64 to index
// CHECK-NEXT: affine.for %{{.*}} = 0 to %[[N]]
func.func @count(%n: index) {
  affine.for %i = 0 to %n {}
  return
}
