// RUN: toy-opt %s --convert-complex-to-standard | FileCheck %s
// RUN: toy-opt %s --convert-complex-to-llvm | FileCheck %s --check-prefix=LLVM
// RUN: not toy-opt %s --lower-to-llvm 2>&1 | FileCheck %s --check-prefix=ERROR

// CHECK-LABEL: @flags
// CHECK: %[[RE:.*]] = arith.addf {{.*}} fastmath<nnan> : f32
// CHECK: %[[IM:.*]] = arith.addf {{.*}} fastmath<nnan> : f32
// CHECK: complex.create %[[RE]], %[[IM]]
// LLVM-LABEL: @flags
// LLVM: llvm.extractvalue %{{.*}}[0] : !llvm.struct<(f32, f32)>
// LLVM: llvm.fadd {{.*}}fastmath<nnan>
// LLVM: llvm.insertvalue
func.func @flags(%z: complex<f32>, %w: complex<f32>) -> complex<f32> {
  %0 = complex.add %z, %w fastmath<nnan> : complex<f32>
  return %0 : complex<f32>
}

// LLVM-LABEL: @other_dialects_stay
// LLVM-NEXT: arith.constant 2.0
// LLVM-NEXT: arith.mulf %arg0
// LLVM-NEXT: math.sqrt
func.func @other_dialects_stay(%x: f32) -> f32 {
  %two = arith.constant 2.0 : f32
  %0 = arith.mulf %x, %two : f32
  %1 = math.sqrt %0 : f32
  return %1 : f32
}

// CHECK-LABEL: @no_infinities
// CHECK-NEXT: complex.sqrt
// ERROR: failed to legalize operation 'complex.sqrt': its parts are too narrow to compute with
func.func @no_infinities(%z: complex<f8E4M3FN>) -> complex<f8E4M3FN> {
  %0 = complex.sqrt %z : complex<f8E4M3FN>
  return %0 : complex<f8E4M3FN>
}
