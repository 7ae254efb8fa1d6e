// RUN: toy-opt --split-input-file --verify-diagnostics %s

func.func @yields_nothing(%n: index) {
  // expected-error@+1 {{from Operation scf.yield to Region #0: region branch point has 0 operands, but region successor needs 1 inputs}}
  %0 = scf.for %i = %n to %n step %n iter_args(%x = %n) -> index {
    // expected-note@+1 {{region branch point}}
    scf.yield
  }
  return
}

// -----

func.func @passes_another_type(%n: index, %go: i1) {
  // expected-error@+1 {{from Operation scf.condition to parent: successor operand type #0 'i1' should match successor input type #0 'index'}}
  %0 = scf.while : () -> index {
    // expected-note@+1 {{region branch point}}
    scf.condition(%go) %go : i1
  } do {
  ^bb0(%x: index):
    scf.yield
  }
  return
}

// -----

func.func @no_else(%go: i1) {
  // expected-error@+1 {{must have an else block if defining values}}
  %0 = scf.if %go -> i1 { scf.yield %go : i1 }
  return
}

// -----

func.func @repeated_case(%n: index) {
  // expected-error@+1 {{has duplicate case value: 4}}
  scf.index_switch %n case 4 { scf.yield } case 4 { scf.yield } default {}
  return
}

// -----

func.func @nothing_reduced(%n: index) {
  // expected-error@+1 {{expects number of results: 1 to be the same as number of reductions: 0}}
  %0 = scf.parallel (%i) = (%n) to (%n) step (%n) init (%n) -> index {}
  return
}

// -----

func.func @extra_bound() {
  // expected-error@+1 {{expected 1 upper bound values, got 2}}
  scf.forall (%i) in (2, 3) {}
  return
}
