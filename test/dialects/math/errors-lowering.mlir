// RUN: toy-opt %s --split-input-file --verify-diagnostics --lower-to-llvm

func.func @f(%q: f128) -> f128 {
  // expected-error @+1 {{failed to legalize operation 'math.erf': the C library has no 'erf' for 'f128' on every target}}
  %0 = math.erf %q : f128
  return %0 : f128
}

// -----

func.func @f(%w: i4096) -> i4096 {
  // expected-error @+1 {{failed to legalize operation 'math.ipowi': its integers have more than 128 bits}}
  %0 = math.ipowi %w, %w : i4096
  return %0 : i4096
}

// -----

func.func @f(%sv: vector<[4]xf32>) -> vector<[4]xf32> {
  // expected-error @+1 {{failed to legalize operation 'math.erf': LLVM has no such op for scalable vectors}}
  %0 = math.erf %sv : vector<[4]xf32>
  return %0 : vector<[4]xf32>
}
