// RUN: toy-opt %s --split-input-file --verify-diagnostics

func.func @f() {
  // expected-error @+1 {{custom op 'affine.for' expected 'to' between bounds}}
  affine.for %j = 0 until 4 {}
  return
}

// -----

func.func @f(%i: index, %n: index) {
  // expected-error @+1 {{custom op 'affine.for' expected only one loop bound operand}}
  affine.for %j = %i, %n to 4 {}
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{custom op 'affine.for' expected valid affine map representation for loop bounds}}
  affine.for %j = "zero" to 4 {}
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{custom op 'affine.for' dim operand count and affine map dim count must match}}
  affine.for %j = affine_map<(d0) -> (d0)>() to 4 {}
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{custom op 'affine.for' symbol operand count and affine map symbol count must match}}
  affine.for %j = 0 to affine_map<()[s0] -> (s0)>() {}
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{custom op 'affine.for' lower loop bound affine map with multiple results requires 'max' prefix}}
  affine.for %j = affine_map<() -> (0, 1)>() to 4 {}
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{custom op 'affine.for' upper loop bound affine map with multiple results requires 'min' prefix}}
  affine.for %j = 0 to affine_map<() -> (4, 5)>() {}
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{'affine.for' op expected lower bound map to have at least one result}}
  affine.for %j = max affine_map<() -> ()>() to 4 {}
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{'affine.for' op expected upper bound map to have at least one result}}
  affine.for %j = 0 to min affine_map<() -> ()>() {}
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{custom op 'affine.for' expected step to be representable as a positive signed integer}}
  affine.for %j = 0 to 4 step -2 {}
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{custom op 'affine.for' invalid kind of attribute specified}}
  affine.for %j = 0 to 4 step "two" {}
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @+1 {{custom op 'affine.for' mismatch between the number of loop-carried values and results}}
  %0:2 = affine.for %j = 0 to 4 iter_args(%a = %x) -> (f32, f32) {}
  return
}

// -----

func.func @f(%x: f32) {
  %0 = affine.for %j = 0 to 4 iter_args(%a = %x) -> f32 {
    // expected-error @+1 {{'affine.yield' op parent of yield must have same number of results as the yield operands}}
    affine.yield
  }
  return
}

// -----

func.func @f(%x: f32) {
  %0 = affine.for %j = 0 to 4 iter_args(%a = %x) -> f32 {
    // expected-error @+1 {{'affine.yield' op types mismatch between yield op and its parent}}
    affine.yield %j : index
  }
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{'affine.for' op operand count and affine map dimension and symbol count must match}}
  "affine.for"() <{lowerBoundMap = affine_map<(d0) -> (d0)>, upperBoundMap = affine_map<() -> (4)>, step = 1 : index}> ({
  ^bb0(%j: index):
    affine.yield
  }) : () -> ()
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{'affine.for' op expected step to be representable as a positive signed integer}}
  "affine.for"() <{lowerBoundMap = affine_map<() -> (0)>, upperBoundMap = affine_map<() -> (4)>, step = -1 : index}> ({
  ^bb0(%j: index):
    affine.yield
  }) : () -> ()
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{'affine.for' op expected body to have a single index argument for the induction variable}}
  "affine.for"() <{lowerBoundMap = affine_map<() -> (0)>, upperBoundMap = affine_map<() -> (4)>, step = 1 : index}> ({
  ^bb0(%j: i32):
    affine.yield
  }) : () -> ()
  return
}

// -----

func.func @f() {
  // expected-error @+2 {{'affine.for' op along control flow edge from parent to Region #0: region branch point has 0 operands, but region successor needs 1 inputs}}
  // expected-note @+1 {{region branch point}}
  "affine.for"() <{lowerBoundMap = affine_map<() -> (0)>, upperBoundMap = affine_map<() -> (4)>, step = 1 : index}> ({
  ^bb0(%j: index, %a: f32):
    affine.yield
  }) : () -> ()
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @+2 {{'affine.for' op along control flow edge from parent to parent: region branch point has 1 operands, but region successor needs 0 inputs}}
  // expected-note @+1 {{region branch point}}
  "affine.for"(%x) <{lowerBoundMap = affine_map<() -> (0)>, upperBoundMap = affine_map<() -> (4)>, step = 1 : index, operandSegmentSizes = array<i32: 0, 0, 1>}> ({
  ^bb0(%j: index, %a: f32):
    affine.yield
  }) : (f32) -> ()
  return
}

// -----

func.func @f() {
  scf.execute_region {
    // expected-error @+1 {{'affine.yield' op only terminates affine.if/for/parallel regions}}
    affine.yield
  }
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{custom op 'affine.if' dim operand count and integer set dim count must match}}
  affine.if affine_set<(d0) : (d0 >= 0)>() {}
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{custom op 'affine.if' symbol operand count and integer set symbol count must match}}
  affine.if affine_set<()[s0] : (s0 >= 0)>() {}
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{'affine.if' op operand count and condition integer set dimension and symbol count must match}}
  "affine.if"() <{condition = affine_set<(d0) : (d0 >= 0)>}> ({
    affine.yield
  }, {}) : () -> ()
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @+1 {{custom op 'affine.parallel' steps must be constant integers}}
  affine.parallel (%j) = (0) to (4) step (%n) {}
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{custom op 'affine.parallel' invalid reduction value: "sum"}}
  affine.parallel (%j) = (0) to (4) reduce ("sum") {}
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{'affine.parallel' op the number of region arguments (1) and the number of map groups for lower (2) and upper bound (1), and the number of steps (1) must all match}}
  affine.parallel (%j) = (0, 0) to (4) {}
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{'affine.parallel' op expected lower bound map to have at least one result}}
  affine.parallel (%j) = (max()) to (4) {}
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{expected '(' in affine map}}
  affine.parallel (%j) = (max 0) to (4) {}
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{'affine.parallel' op a reduction must be specified for each output}}
  affine.parallel (%j) = (0) to (4) reduce ("addf") {}
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @+1 {{'affine.parallel' op result type cannot match reduction attribute}}
  %0 = affine.parallel (%j) = (0) to (4) reduce ("addi") -> f32 {
    affine.yield %x : f32
  }
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{'affine.parallel' op expected the induction variables to be of index type}}
  "affine.parallel"() <{lowerBoundsGroups = dense<1> : tensor<1xi32>, lowerBoundsMap = affine_map<() -> (0)>, reductions = [], steps = [1], upperBoundsGroups = dense<1> : tensor<1xi32>, upperBoundsMap = affine_map<() -> (4)>}> ({
  ^bb0(%j: i32):
    affine.yield
  }) : () -> ()
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{'affine.parallel' op expected lower bounds map to have 2 results}}
  "affine.parallel"() <{lowerBoundsGroups = dense<2> : tensor<1xi32>, lowerBoundsMap = affine_map<() -> (0)>, reductions = [], steps = [1], upperBoundsGroups = dense<1> : tensor<1xi32>, upperBoundsMap = affine_map<() -> (4)>}> ({
  ^bb0(%j: index):
    affine.yield
  }) : () -> ()
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @+1 {{'affine.parallel' op operand count and affine map dimension and symbol count must match}}
  "affine.parallel"(%n) <{lowerBoundsGroups = dense<1> : tensor<1xi32>, lowerBoundsMap = affine_map<() -> (0)>, reductions = [], steps = [1], upperBoundsGroups = dense<1> : tensor<1xi32>, upperBoundsMap = affine_map<() -> (4)>}> ({
  ^bb0(%j: index):
    affine.yield
  }) : (index) -> ()
  return
}
