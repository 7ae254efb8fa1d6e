// A fused multiply-add rounds once, even where the addend is far too small for an f64 to hold.

// REQUIRES: jit
// RUN: toy-runner %s --entry-point-result=void | FileCheck %s

func.func private @printF32(f32)
func.func private @printNewline()

func.func @print_fma(%a: bf16, %b: bf16, %c: bf16) {
  %0 = math.fma %a, %b, %c : bf16
  %1 = arith.extf %0 : bf16 to f32
  call @printF32(%1) : (f32) -> ()
  call @printNewline() : () -> ()
  return
}

// The square of 1.0625 lies halfway between 1.125 and 1.1328125.
// CHECK: {{^1.13281$}}
// CHECK-NEXT: {{^1.125$}}
// CHECK-NEXT: {{^1.125$}}
func.func @main() {
  %x = arith.constant 1.0625 : bf16
  %above = arith.constant 1.0e-30 : bf16
  %below = arith.constant -1.0e-30 : bf16
  %zero = arith.constant 0.0 : bf16
  call @print_fma(%x, %x, %above) : (bf16, bf16, bf16) -> ()
  call @print_fma(%x, %x, %below) : (bf16, bf16, bf16) -> ()
  call @print_fma(%x, %x, %zero) : (bf16, bf16, bf16) -> ()
  return
}
