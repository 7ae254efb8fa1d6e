// RUN: toy-opt %s --split-input-file --verify-diagnostics --allow-unregistered-dialect

func.func @f() {
  // expected-error @+1 {{operand #0 does not dominate this use}}
  "a.use"(%0) : (i1) -> ()
  // expected-note @+1 {{operand defined here (op in the same block)}}
  %0 = "a.def"() : () -> i1
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{operand #0 does not dominate this use}}
  "a.use"(%0) : (i1) -> ()
  return
^later:
  // expected-note @+1 {{operand defined here (op in the same region)}}
  %0 = "a.def"() : () -> i1
  return
}

// -----

func.func @f() {
  scf.execute_region {
    // expected-error @+1 {{operand #0 does not dominate this use}}
    "a.use"(%0) : (i1) -> ()
    scf.yield
  }
  // expected-note @+1 {{operand defined here (op in a parent region)}}
  %0 = "a.def"() : () -> i1
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{operand #0 does not dominate this use}}
  "a.use"(%0) : (i1) -> ()
  scf.execute_region {
    // expected-note @+1 {{operand defined here (op in a child region)}}
    %0 = "a.def"() : () -> i1
    scf.yield
  }
  return
}

// -----

func.func @f() {
  scf.execute_region {
    // expected-error @+1 {{operand #0 does not dominate this use}}
    "a.use"(%0) : (i1) -> ()
    scf.yield
  }
  scf.execute_region {
    // expected-note @+1 {{operand defined here (op is neither in a parent nor in a child region)}}
    %0 = "a.def"() : () -> i1
    scf.yield
  }
  return
}

// -----

// expected-note @+1 {{operand defined as a block argument (block #1 in the same region)}}
func.func @f() {
  // expected-error @+1 {{operand #0 does not dominate this use}}
  "a.use"(%0) : (i1) -> ()
  return
^later(%0: i1):
  return
}

// -----

// expected-note @+1 {{operand defined as a block argument (block #1 in a parent region)}}
func.func @f() {
  scf.execute_region {
    // expected-error @+1 {{operand #0 does not dominate this use}}
    "a.use"(%0) : (i1) -> ()
    scf.yield
  }
  return
^later(%0: i1):
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{operand #0 does not dominate this use}}
  "a.use"(%0) : (i1) -> ()
  // expected-note @+1 {{operand defined as a block argument (block #0 in a child region)}}
  "a.loop"() ({
  ^bb0(%0: i1):
    "a.end"() : () -> ()
  }) : () -> ()
  return
}
