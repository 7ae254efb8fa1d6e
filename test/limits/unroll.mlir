// RUN: toy-opt %s --affine-loop-unroll=unroll-factor=-1 --verify-diagnostics | FileCheck %s

// CHECK-LABEL: func.func @long
// CHECK-NEXT: affine.for %{{.*}} = 0 to 40000
func.func @long() {
  // expected-warning @+1 {{the loop is not unrolled: the limit is 100000 ops for a loop}}
  affine.for %i = 0 to 40000 {
    func.call @long() : () -> ()
  }
  return
}
