// A file that includes a replaceable dialect adds to it.
// RUN: echo 'include "index/Dialect.td" def Zero : Op<Index_Dialect, "zero"> { let results = (outs Index); }' > More.td
// RUN: toy-opt %s --load-dialect=More.td --canonicalize 2>&1 | FileCheck %s --implicit-check-not=warning

// CHECK: %[[ZERO:.*]] = "index.zero"
// CHECK-NEXT: return %[[ZERO]]
func.func @f() -> index {
  %0 = "index.zero"() : () -> index
  %one = index.constant 1
  %1 = index.mul %0, %one
  return %1 : index
}
