// RUN: toy-opt --split-input-file --verify-diagnostics %s

func.func @one_weight(%flag: i1) {
  // expected-error@+1 {{expects number of branch weights to match number of successors: 1 vs 2}}
  cf.cond_br %flag weights([1]), ^done, ^done
^done:
  return
}

// -----

func.func @wrong_type_in_last_case(%flag: i32) {
  // expected-error@+1 {{type mismatch for bb argument #0 of successor #3}}
  cf.switch %flag : i32, [default: ^a, 1: ^b(%flag : i32), 2: ^a, 3: ^c(%flag : i32)]
^a:
  return
^b(%x: i32):
  return
^c(%y: f32):
  return
}

// -----

func.func @case_without_value(%flag: i32) {
  // expected-error@+1 {{number of case values (0) should match number of case destinations (1)}}
  "cf.switch"(%flag)[^a, ^a] <{case_operand_segments = array<i32: 0>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
^a:
  return
}
