// RUN: toy-opt %s --split-input-file --verify-diagnostics

func.func @f() {
  // expected-error @+1 {{'scf.parallel' op needs at least one tuple element for lowerBound, upperBound and step}}
  scf.parallel () = () to () step () {}
  return
}

// -----

func.func @f(%i: index, %n: index) {
  // expected-error @+1 {{custom op 'scf.parallel' expected 1 operands}}
  scf.parallel (%j) = (%i, %i) to (%n) step (%n) {}
  return
}

// -----

func.func @f(%i: index, %n: index) {
  // expected-error @+1 {{'scf.parallel' op expects as many lower bounds and upper bounds as steps}}
  "scf.parallel"(%i, %n) <{operandSegmentSizes = array<i32: 1, 0, 1, 0>}> ({
  ^bb0(%j: index):
    scf.reduce
  }) : (index, index) -> ()
  return
}

// -----

func.func @f(%i: index, %n: index) {
  %zero = arith.constant 0 : index
  // expected-error @+1 {{'scf.parallel' op constant step operand must be positive}}
  scf.parallel (%j) = (%i) to (%n) step (%zero) {}
  return
}

// -----

func.func @f(%i: index, %n: index) {
  // expected-error @+1 {{'scf.parallel' op expects the same number of induction variables: 0 as bound and step values: 1}}
  "scf.parallel"(%i, %n, %n) <{operandSegmentSizes = array<i32: 1, 1, 1, 0>}> ({
    scf.reduce
  }) : (index, index, index) -> ()
  return
}

// -----

func.func @f(%i: index, %n: index) {
  // expected-error @+1 {{'scf.parallel' op expects arguments for the induction variable to be of index type}}
  "scf.parallel"(%i, %n, %n) <{operandSegmentSizes = array<i32: 1, 1, 1, 0>}> ({
  ^bb0(%j: i32):
    scf.reduce
  }) : (index, index, index) -> ()
  return
}

// -----

func.func @f(%i: index, %n: index) {
  // expected-error @+1 {{'scf.parallel' op expects body to terminate with 'scf.reduce'}}
  scf.parallel (%j) = (%i) to (%n) step (%n) {
    // expected-note @+1 {{terminator here}}
    ub.unreachable
  }
  return
}

// -----

func.func @f(%i: index, %n: index, %x: f32) {
  // expected-error @+1 {{'scf.parallel' op expects number of results: 1 to be the same as number of reductions: 0}}
  %0 = scf.parallel (%j) = (%i) to (%n) step (%n) init (%x) -> f32 {}
  return
}

// -----

func.func @f(%i: index, %n: index, %x: f32) {
  // expected-error @+1 {{'scf.parallel' op expects number of results: 1 to be the same as number of initial values: 0}}
  %0 = "scf.parallel"(%i, %n, %n) <{operandSegmentSizes = array<i32: 1, 1, 1, 0>}> ({
  ^bb0(%j: index):
    scf.reduce(%x : f32) {
    ^bb0(%p: f32, %q: f32):
      scf.reduce.return %p : f32
    }
  }) : (index, index, index) -> f32
  return
}

// -----

func.func @f(%i: index, %n: index, %k: i32, %x: f32) {
  // expected-error @+1 {{'scf.parallel' op expects type of 0-th initial value: 'i32' to be the same as the 0-th result type: 'f32'}}
  %0 = "scf.parallel"(%i, %n, %n, %k) <{operandSegmentSizes = array<i32: 1, 1, 1, 1>}> ({
  ^bb0(%j: index):
    scf.reduce(%x : f32) {
    ^bb0(%p: f32, %q: f32):
      scf.reduce.return %p : f32
    }
  }) : (index, index, index, i32) -> f32
  return
}

// -----

func.func @f(%i: index, %n: index, %k: i32, %x: f32) {
  %0 = scf.parallel (%j) = (%i) to (%n) step (%n) init (%k) -> i32 {
    // expected-error @+1 {{'scf.reduce' op expects type of 0-th reduction operand: 'f32' to be the same as the 0-th result type: 'i32'}}
    scf.reduce(%x : f32) {
    ^bb0(%p: f32, %q: f32):
      scf.reduce.return %p : f32
    }
  }
  return
}

// -----

func.func @f(%i: index, %n: index, %x: f32) {
  scf.parallel (%j) = (%i) to (%n) step (%n) {
    // expected-error @+1 {{'scf.reduce' op expects number of reduction regions: 0 to be the same as number of reduction operands: 1}}
    scf.reduce(%x : f32)
  }
  return
}

// -----

func.func @f(%i: index, %n: index, %x: f32) {
  %0 = scf.parallel (%j) = (%i) to (%n) step (%n) init (%x) -> f32 {
    // expected-error @+1 {{'scf.reduce' op expected two block arguments with type 'f32' in the 0-th reduction region}}
    scf.reduce(%x : f32) {
    ^bb0(%p: f32):
      scf.reduce.return %p : f32
    }
  }
  return
}

// -----

func.func @f(%i: index, %n: index, %x: f32) {
  %0 = scf.parallel (%j) = (%i) to (%n) step (%n) init (%x) -> f32 {
    // expected-error @+1 {{'scf.reduce' op reduction bodies must be terminated with an 'scf.reduce.return' op}}
    scf.reduce(%x : f32) {
    ^bb0(%p: f32, %q: f32):
      ub.unreachable
    }
  }
  return
}

// -----

func.func @f(%i: index, %n: index, %x: f32, %k: i32) {
  %0 = scf.parallel (%j) = (%i) to (%n) step (%n) init (%x) -> f32 {
    scf.reduce(%x : f32) {
    ^bb0(%p: f32, %q: f32):
      // expected-error @+1 {{'scf.reduce.return' op must have type 'f32' (the type of the reduction inputs)}}
      scf.reduce.return %k : i32
    }
  }
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{'scf.forall' op produces 1 results, but has only 0 outputs}}
  %0 = "scf.forall"() <{staticLowerBound = array<i64: 0>, staticUpperBound = array<i64: 4>, staticStep = array<i64: 1>}> ({
  ^bb0(%j: index):
    scf.forall.in_parallel {}
  }) : () -> tensor<4xf32>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{'scf.forall' op region expects 1 arguments}}
  "scf.forall"() <{staticLowerBound = array<i64: 0>, staticUpperBound = array<i64: 4>, staticStep = array<i64: 1>}> ({
    scf.forall.in_parallel {}
  }) : () -> ()
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{'scf.forall' op expects 0-th block argument to be an index}}
  "scf.forall"() <{staticLowerBound = array<i64: 0>, staticUpperBound = array<i64: 4>, staticStep = array<i64: 1>}> ({
  ^bb0(%j: i32):
    scf.forall.in_parallel {}
  }) : () -> ()
  return
}

// -----

func.func @f(%t: tensor<4xf32>) {
  // expected-error @+1 {{'scf.forall' op type mismatch between 0-th output and corresponding block argument}}
  %0 = "scf.forall"(%t) <{operandSegmentSizes = array<i32: 0, 0, 0, 1>, staticLowerBound = array<i64>, staticUpperBound = array<i64>, staticStep = array<i64>}> ({
  ^bb0(%o: tensor<2xf32>):
    scf.forall.in_parallel {}
  }) : (tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @f(%t: tensor<4xf32>) {
  // expected-error @+1 {{'scf.forall' op expected type of operand #0 ('tensor<4xf32>') to match type of corresponding result ('tensor<2xf32>')}}
  %0 = "scf.forall"(%t) <{operandSegmentSizes = array<i32: 0, 0, 0, 1>, staticLowerBound = array<i64>, staticUpperBound = array<i64>, staticStep = array<i64>}> ({
  ^bb0(%o: tensor<4xf32>):
    scf.forall.in_parallel {}
  }) : (tensor<4xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{expected 1 upper bound values, got 2}}
  scf.forall (%j) in (4, 4) {}
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @+1 {{expected 0 dynamic upper bound values}}
  "scf.forall"(%n) <{operandSegmentSizes = array<i32: 0, 1, 0, 0>, staticLowerBound = array<i64: 0>, staticUpperBound = array<i64: 4>, staticStep = array<i64: 1>}> ({
  ^bb0(%j: index):
    scf.forall.in_parallel {}
  }) : (index) -> ()
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{'scf.forall' op attribute 'mapping' failed to satisfy constraint: Device Mapping array attribute}}
  scf.forall (%j) in (4) {} {mapping = [1]}
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{'scf.forall' op mapping attribute size must match op rank}}
  scf.forall (%j) in (4) {} {mapping = [#ub.poison, #ub.poison, #ub.poison]}
  return
}

// -----

func.func @f() {
  scf.forall (%j) in (4) {
    // expected-error @+1 {{'scf.forall.in_parallel' op expected only ParallelCombiningOpInterface ops}}
    scf.forall.in_parallel {
      %0 = arith.addi %j, %j : index
    }
  }
  return
}

// -----

func.func @f(%t: tensor<4xf32>) {
  %0 = scf.forall (%j) in (4) shared_outs(%o = %t) -> tensor<4xf32> {
    scf.forall.in_parallel {
      // expected-error @+1 {{'tensor.parallel_insert_slice' op may only insert into an output block argument}}
      tensor.parallel_insert_slice %t into %t[0] [4] [1] : tensor<4xf32> into tensor<4xf32>
    }
  }
  return
}
