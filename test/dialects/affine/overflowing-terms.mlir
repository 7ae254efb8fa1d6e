// Simplifying gives `s0 * 4 - s1 * 4`, whose terms may overflow though the difference fits.
// RUN: toy-opt %s --canonicalize --lower-to-llvm | FileCheck %s --implicit-check-not=nsw

// CHECK: llvm.mul
func.func @scaled_difference(%a: index, %b: index) -> index {
  %0 = affine.apply affine_map<()[s0, s1] -> ((s0 - s1) * 4)>()[%a, %b]
  return %0 : index
}
