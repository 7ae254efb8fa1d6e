// The least 64-bit constant reads back wherever it is printed.
// RUN: toy-opt %s --mlir-print-op-generic | toy-opt --mlir-print-local-scope | FileCheck %s

// CHECK: affine_map<(d0) -> (d0 + -9223372036854775808, d0 * -9223372036854775808)>
func.func @f() attributes {
    map = affine_map<(d0) -> (d0 + -9223372036854775808, d0 * -9223372036854775808)>} {
  // CHECK: affine.for %{{.*}} = -9223372036854775808 to 10
  affine.for %i = -9223372036854775808 to 10 {}
  return
}
