// RUN: toy-opt %s --split-input-file --verify-diagnostics --load-dialect=%S/Inputs/Strict.td --allow-unregistered-dialect

func.func @f(%t: tensor<4xf32>, %u: tensor<2x2xf32>) {
  // expected-error @+1 {{'strict.shape' op requires the same shape for all operands}}
  "strict.shape"(%t, %u) : (tensor<4xf32>, tensor<2x2xf32>) -> ()
  return
}

// -----

func.func @f(%t: tensor<4xf32>, %k: i32) {
  // expected-error @+1 {{'strict.element' op requires the same element type for all operands}}
  "strict.element"(%t, %k) : (tensor<4xf32>, i32) -> ()
  return
}

// -----

func.func @f(%t: tensor<4xf32>) {
  // expected-error @+1 {{'strict.all_elements' op requires the same element type for all operands and results}}
  %0 = "strict.all_elements"(%t) : (tensor<4xf32>) -> i32
  return
}

// -----

func.func @f(%t: tensor<4xf32>) {
  // expected-error @+1 {{'strict.rank' op operands don't have matching ranks}}
  %0 = "strict.rank"(%t) : (tensor<4xf32>) -> tensor<2x2xf32>
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @+1 {{'strict.each' op if a result is non-scalar, then at least one operand must be non-scalar}}
  %0 = "strict.each"(%x) : (f32) -> tensor<4xf32>
  return
}

// -----

func.func @f(%t: tensor<4xf32>) {
  // expected-error @+1 {{'strict.each' op if an operand is non-scalar, then there must be at least one non-scalar result}}
  %0 = "strict.each"(%t) : (tensor<4xf32>) -> f32
  return
}

// -----

func.func @f(%t: tensor<4xf32>) {
  // expected-error @+1 {{'strict.each' op if an operand is non-scalar, then all results must be non-scalar}}
  %0:2 = "strict.each"(%t) : (tensor<4xf32>) -> (tensor<4xf32>, f32)
  return
}

// -----

func.func @f(%t: tensor<4xf32>) {
  // expected-error @+1 {{'strict.each' op all non-scalar operands/results must have the same shape and base type}}
  %0 = "strict.each"(%t) : (tensor<4xf32>) -> vector<4xf32>
  return
}

// -----

// expected-error @+1 {{'strict.symbol' op requires string attribute 'sym_name'}}
"strict.symbol"() : () -> ()

// -----

// expected-error @+1 {{'strict.symbol' op requires visibility attribute 'sym_visibility' to be a string attribute, but got 1 : i64}}
"strict.symbol"() {sym_name = "s", sym_visibility = 1} : () -> ()

// -----

// expected-error @+1 {{'strict.table' op Operations with a 'SymbolTable' must have exactly one region}}
"strict.table"() : () -> ()

// -----

// expected-error @+1 {{'strict.table' op Operations with a 'SymbolTable' must have exactly one block}}
"strict.table"() ({}) : () -> ()

// -----

// expected-error @+1 {{'strict.graph' op expects graph region #0 to have 0 or 1 blocks}}
"strict.graph"() ({
^first:
  "other.end"() : () -> ()
^second:
  "other.end"() : () -> ()
}) : () -> ()

// -----

func.func @f(%x: f32) {
  // expected-error @+1 {{'strict.cast' op expected at least one result for cast operation}}
  "strict.cast"(%x) : (f32) -> ()
  return
}
