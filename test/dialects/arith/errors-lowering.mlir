// RUN: toy-opt %s --split-input-file --verify-diagnostics --lower-to-llvm

func.func @f(%m: memref<4xi8>) -> memref<4xindex> {
  // expected-error @+1 {{failed to legalize operation 'arith.index_cast': the elements of a memref cannot change their width in place}}
  %0 = arith.index_cast %m : memref<4xi8> to memref<4xindex>
  return %0 : memref<4xindex>
}

// -----

func.func @f(%w: i16777215) -> i16777215 {
  // expected-error @+1 {{failed to legalize operation 'arith.mului_extended': the product is wider than any integer type}}
  %low, %0 = arith.mului_extended %w, %w : i16777215
  return %0 : i16777215
}

// -----

func.func @f(%tiny: f8E5M2) -> f8E5M2 {
  // expected-error @+1 {{failed to legalize operation 'arith.addf': LLVM cannot compute with 'f8E5M2'}}
  %0 = arith.addf %tiny, %tiny : f8E5M2
  return %0 : f8E5M2
}
