// RUN: toy-opt %s --convert-arith-to-llvm --split-input-file | FileCheck %s

// CHECK-LABEL: func.func @no_bits
// CHECK-NEXT: return %arg0, %arg0
func.func @no_bits(%x: i0) -> (i0, i0) {
  %low, %high = arith.mulsi_extended %x, %x : i0
  return %low, %high : i0, i0
}

// -----
// CHECK-LABEL: func.func @most_bits
// CHECK-NEXT: arith.mului_extended
func.func @most_bits(%x: i16777215) -> i16777215 {
  %low, %high = arith.mului_extended %x, %x : i16777215
  return %high : i16777215
}
