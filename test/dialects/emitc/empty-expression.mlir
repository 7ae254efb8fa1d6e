// An expression goes when its only part folds away.
// RUN: toy-opt %s --canonicalize | FileCheck %s

// CHECK-LABEL: func.func @same
// CHECK-NEXT: return %arg1
func.func @same(%a: i8, %b: i32) -> i32 {
  %0 = emitc.expression %a, %b : (i8, i32) -> i32 {
    %1 = cast %b : i32 to i32
    yield %1 : i32
  }
  return %0 : i32
}
