// RUN: fixed-opt %s --lower-fixed | FileCheck %s --implicit-check-not=fixed. --implicit-check-not=unrealized
// RUN: fixed-opt %s --lower-to-llvm | FileCheck %s --check-prefix=LLVM
// RUN: fixed-runner %s --entry-point-result=i64 | FileCheck %s --check-prefix=VALUE

// CHECK: @include(%{{.*}}: i64, %{{.*}}: i64, %{{.*}}: i64) -> (i64, i64)
// LLVM: llvm.func @include
func.func @include(%range: !fixed.range, %steps: i64) -> !fixed.range {
  %point = fixed.point %steps
  %wider = fixed.hull %range, %point
  return %wider : !fixed.range
}

// The squares of 1 to 9 lie between 1 and 81.
// CHECK: scf.for {{.*}} -> (i64, i64)
// VALUE: {{^80$}}
func.func @main() -> i64 {
  %one = arith.constant 1 : i64
  %ten = arith.constant 10 : i64
  %start = fixed.point %ten
  %all = scf.for %i = %one to %ten step %one iter_args(%range = %start) -> !fixed.range : i64 {
    %square = arith.muli %i, %i : i64
    %next = func.call @include(%range, %square) : (!fixed.range, i64) -> !fixed.range
    scf.yield %next : !fixed.range
  }
  %width = fixed.width %all
  return %width : i64
}
