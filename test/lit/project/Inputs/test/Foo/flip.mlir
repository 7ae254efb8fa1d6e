// REQUIRES: foo-folds
// UNSUPPORTED: target=sparc{{.*}}
// RUN: foo-opt %s %tidy | mlir-opt | FileCheck %s
// RUN: test "$FILECHECK_OPTS" = -enable-var-scope

// The warnings about the dialect are not part of a test's output.
// RUN: foo-opt %s 2>&1 >/dev/null | count 0

// CHECK-COUNT-1: foo.flip
// CHECK-NOT: foo.flip
func.func @f(%a: i8) -> (i8, i8) {
  %0 = foo.flip %a : i8
  %1 = foo.flip %a : i8
  return %0, %1 : i8, i8
}
