// RUN: toy-opt %s --convert-cf-to-llvm | FileCheck %s

// CHECK-DAG: llvm.mlir.global internal constant @assert_msg("too big\00")
// CHECK-DAG: llvm.mlir.global internal constant @assert_msg_0("too small\00")
// CHECK-LABEL: func.func @checks
// CHECK-NEXT: llvm.cond_br %arg0, ^bb1, ^bb3
// CHECK: llvm.cond_br %arg1, ^bb2, ^bb4
// CHECK: ^bb3:
// CHECK-NEXT: llvm.mlir.addressof @assert_msg :
// CHECK: llvm.call @abort()
// CHECK-NEXT: llvm.unreachable
func.func @checks(%a: i1, %b: i1) {
  cf.assert %a, "too big"
  cf.assert %b, "too small"
  return
}

// CHECK-LABEL: func.func @choose
// CHECK: llvm.switch %{{.*}} : i8, ^bb1(%{{.*}} : i64) [
// CHECK-NEXT: -56: ^bb1(%{{.*}} : i64)
// CHECK: ^bb1(%[[CHOSEN:.*]]: i64):
// CHECK-NEXT: builtin.unrealized_conversion_cast %[[CHOSEN]] : i64 to index
func.func @choose(%key: ui8, %a: index, %b: index) -> index {
  cf.switch %key : ui8, [default: ^done(%a : index), 200: ^done(%b : index)]
^done(%chosen: index):
  return %chosen : index
}
