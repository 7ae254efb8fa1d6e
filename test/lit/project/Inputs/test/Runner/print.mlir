// REQUIRES: host-supports-jit
// RUN: mlir-opt %s --convert-to-llvm --reconcile-unrealized-casts > %t
// RUN: mlir-runner %t -e main -entry-point-result=void --O3 \
// RUN:   -shared-libs=%mlir_runner_utils,%mlir_c_runner_utils | FileCheck %s
// RUN: mlir-cpu-runner %t -e main -entry-point-result=void \
// RUN:   --shared-libs %mlir_lib_dir/libmlir_c_runner_utils%shlibext | FileCheck %s

// CHECK: 42
func.func private @printI64(i64)
func.func @main() {
  %0 = arith.constant 42 : i64
  call @printI64(%0) : (i64) -> ()
  return
}
