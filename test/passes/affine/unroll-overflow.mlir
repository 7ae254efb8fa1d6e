// A loop whose bounds are further apart than an index can say is left alone.
// RUN: toy-opt %s --affine-loop-unroll | FileCheck %s

// CHECK-LABEL: func.func @far
// CHECK-NEXT: affine.for %{{.*}} = -9223372036854775807 to 10 {
// CHECK-NEXT: call @far
// CHECK-NEXT: }
// CHECK-NEXT: return
func.func @far() {
  affine.for %i = -9223372036854775807 to 10 {
    func.call @far() : () -> ()
  }
  return
}
