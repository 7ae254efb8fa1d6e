// RUN: toy-opt --verify-roundtrip %s | FileCheck %s

// CHECK-LABEL: @branches
func.func @branches(%flag: i1, %x: f32) -> f32 {
  // CHECK: cf.assert %arg0, "must \22hold\22"
  cf.assert %flag, "must \"hold\""
  // CHECK: cf.cond_br %arg0 weights([3, 1]), ^bb1, ^bb2(%arg1 : f32)
  cf.cond_br %flag weights([3, 1]), ^on, ^done(%x : f32)
^on:
  // CHECK: cf.br ^bb2(%arg1 : f32) {note}
  cf.br ^done(%x : f32) {note}
^done(%y: f32):
  return %y : f32
}

// CHECK-LABEL: @case_values
func.func @case_values(%narrow: i8, %wide: i128) {
  // CHECK: 255: ^bb1(%arg1 : i128)
  cf.switch %narrow : i8, [default: ^done, -1: ^next(%wide : i128)]
^next(%flag: i128):
  // CHECK: -1: ^bb2,
  // CHECK-NEXT: 18446744073709551616: ^bb2
  cf.switch %flag : i128, [default: ^done, -1: ^done, 0x10000000000000000: ^done]
^done:
  return
}
