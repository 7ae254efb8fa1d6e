// REQUIRES: jit
// RUN: toy-opt %s --convert-index-to-llvm | FileCheck %s --implicit-check-not=" index."
// RUN: toy-opt %s --convert-to-llvm | FileCheck %s --implicit-check-not=" index."
// RUN: toy-opt %s --convert-index-to-llvm | toy-runner --entry-point-result=i64 | FileCheck %s --check-prefix=VALUE
// RUN: toy-runner %s --entry-point-result=i64 | FileCheck %s --check-prefix=VALUE

// CHECK: llvm.mlir.constant(-9223372036854775808 : i64)
// CHECK: llvm.sdiv
// CHECK: llvm.trunc %{{.*}} : i64 to i8
// CHECK: llvm.sext %{{.*}} : i8 to i64
// CHECK: llvm.zext %{{.*}} : i8 to i64
// -2 + -2 + 254:
// VALUE: {{^}}250
func.func @main() -> i64 {
  %least = index.constant -9223372036854775808
  %quarter = index.constant 4611686018427387903
  %0 = index.ceildivs %least, %quarter
  %1 = index.casts %0 : index to si8
  %2 = index.casts %1 : si8 to index
  %3 = index.castu %1 : si8 to index
  %4 = index.add %0, %2
  %5 = index.add %4, %3
  %6 = index.casts %5 : index to i64
  return %6 : i64
}
