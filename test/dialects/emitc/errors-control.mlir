// RUN: toy-opt %s --split-input-file --verify-diagnostics

func.func @f(%b: i1, %k: i32) {
  emitc.if %b {
    // expected-error @+1 {{'emitc.yield' op yields a value not returned by parent}}
    emitc.yield %k : i32
  }
  return
}

// -----

func.func @f(%i: index) {
  // expected-error @+1 {{'emitc.for' op expected body to have a single block argument for the induction variable}}
  "emitc.for"(%i, %i, %i) ({
    emitc.yield
  }) : (index, index, index) -> ()
  return
}

// -----

func.func @f(%i: index) {
  // expected-error @+1 {{'emitc.for' op expected induction variable to be same type as bounds and step}}
  "emitc.for"(%i, %i, %i) ({
  ^bb0(%j: i32):
    emitc.yield
  }) : (index, index, index) -> ()
  return
}

// -----

func.func @f(%k: i32) {
  // expected-error @+1 {{'emitc.switch' op expected region to end with emitc.yield, but got ub.unreachable}}
  "emitc.switch"(%k) <{cases = array<i64>}> ({
    ub.unreachable
  }) : (i32) -> ()
  return
}

// -----

func.func @f(%k: i32) {
  // expected-error @+1 {{'emitc.switch' op expected each region to return 0 values, but default region returns 1}}
  emitc.switch %k : i32
  default {
    // expected-note @+1 {{see yield operation here}}
    emitc.yield %k : i32
  }
  return
}

// -----

func.func @f(%k: i32) {
  // expected-error @+1 {{'emitc.switch' op expected each region to return 0 values, but case region #0 returns 1}}
  emitc.switch %k : i32
  case 1 {
    // expected-note @+1 {{see yield operation here}}
    emitc.yield %k : i32
  }
  default {
    emitc.yield
  }
  return
}

// -----

func.func @f(%b: i1) {
  // expected-error @+1 {{'emitc.do' op condition region must contain exactly two operations: 'emitc.expression' followed by 'emitc.yield', but found 1 operations}}
  emitc.do {} while {
    emitc.yield %b : i1
  }
  return
}

// -----

func.func @f(%b: i1) {
  // expected-error @+1 {{'emitc.do' op expected first op in condition region to be 'emitc.expression', but got emitc.logical_not}}
  emitc.do {} while {
    %0 = emitc.logical_not %b : i1
    emitc.yield %0 : i1
  }
  return
}

// -----

func.func @f(%k: i32) {
  // expected-error @+1 {{'emitc.do' op emitc.expression in condition region must return 'i1', but returns 'i32'}}
  emitc.do {} while {
    %0 = emitc.expression %k : (i32) -> i32 {
      %1 = unary_minus %k : (i32) -> i32
      yield %1 : i32
    }
    emitc.yield %0 : i32
  }
  return
}

// -----

func.func @f(%b: i1) {
  // expected-error @+1 {{'emitc.do' op expected last op in condition region to be 'emitc.yield', but got ub.unreachable}}
  emitc.do {} while {
    %0 = emitc.expression %b : (i1) -> i1 {
      %1 = logical_not %b : i1
      yield %1 : i1
    }
    ub.unreachable
  }
  return
}

// -----

func.func @f(%b: i1) {
  // expected-error @+1 {{'emitc.do' op expected condition region to return 1 value, but it returns 0 values}}
  emitc.do {} while {
    %0 = emitc.expression %b : (i1) -> i1 {
      %1 = logical_not %b : i1
      yield %1 : i1
    }
    emitc.yield
  }
  return
}

// -----

func.func @f(%b: i1) {
  // expected-error @+1 {{'emitc.yield' must return result of 'emitc.expression' from this condition region}}
  emitc.do {} while {
    %0 = emitc.expression %b : (i1) -> i1 {
      %1 = logical_not %b : i1
      yield %1 : i1
    }
    emitc.yield %b : i1
  }
  return
}

// -----

func.func @f(%b: i1) {
  // expected-error @+1 {{'emitc.do' op body region must not contain terminator}}
  emitc.do {
    emitc.yield
  } while {
    %0 = emitc.expression %b : (i1) -> i1 {
      %1 = logical_not %b : i1
      yield %1 : i1
    }
    emitc.yield %0 : i1
  }
  return
}
