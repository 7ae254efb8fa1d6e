// RUN: toy-opt %s --split-input-file --verify-diagnostics --lower-affine

func.func @f() {
  // expected-error @+1 {{failed to legalize operation 'affine.parallel': 'scf.parallel' needs at least one dimension, and positive steps}}
  affine.parallel () = () to () {}
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{failed to legalize operation 'affine.parallel': 'scf.parallel' needs at least one dimension, and positive steps}}
  affine.parallel (%j) = (0) to (4) step (0) {}
  return
}

// -----

func.func @f(%i: index) {
  // expected-error @+1 {{failed to legalize operation 'affine.linearize_index': the product of the basis does not fit in an index}}
  %0 = affine.linearize_index [%i, %i, %i] by (2, 4294967296, 4294967296) : index
  return
}
