// RUN: fixed-opt %s --split-input-file --verify-diagnostics --fixed-check-precision=least=5

// expected-error @below {{a fraction has at most 63 bits, not 64}}
func.func private @too_fine(!fixed.number<64>)

// -----

func.func @coarse(%x: f64) {
  // expected-warning @below {{only 4 bits of the fraction are kept}}
  %0 = fixed.from_float %x : !fixed.number<4>
  %1 = fixed.from_float %x : !fixed.number<5>
  return
}
