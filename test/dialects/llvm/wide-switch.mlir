// RUN: toy-opt %s --convert-cf-to-llvm | toy-opt | FileCheck %s

// CHECK: llvm.switch
// CHECK-NEXT: -1: ^
// CHECK-NEXT: 18446744073709551616: ^
func.func @wide(%flag: i128) {
  cf.switch %flag : i128, [default: ^done, -1: ^done, 0x10000000000000000: ^done]
^done:
  return
}
