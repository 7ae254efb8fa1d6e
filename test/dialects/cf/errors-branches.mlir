// RUN: toy-opt %s --split-input-file --verify-diagnostics

func.func @f(%b: i1) {
  // expected-error @+1 {{branch weights cannot all be zero}}
  cf.cond_br %b weights([0, 0]), ^next, ^next
^next:
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{branch has 0 operands for successor #0, but target block has 1}}
  cf.br ^next
^next(%a: i32):
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @+1 {{type mismatch for bb argument #0 of successor #0}}
  cf.br ^next(%x : f32)
^next(%a: i32):
  return
}

// -----

func.func @f(%k: i32) {
  // expected-error @+1 {{'cf.switch' op 'flag' type ('i32') should match case value type ('i8')}}
  "cf.switch"(%k)[^next, ^next] <{case_values = dense<1> : vector<1xi8>, case_operand_segments = array<i32: 0>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
^next:
  return
}

// -----

func.func @f(%k: i32) {
  // expected-error @+1 {{'cf.switch' op number of case operand lists (2) should match number of case destinations (1)}}
  "cf.switch"(%k)[^next, ^next] <{case_values = dense<1> : vector<1xi32>, case_operand_segments = array<i32: 0, 0>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
^next:
  return
}

// -----

func.func @f(%k: i32) {
  // expected-error @+1 {{'cf.switch' op caseOperands count (0) does not match with the total size (2) specified in attribute 'case_operand_segments'}}
  "cf.switch"(%k)[^next, ^next] <{case_values = dense<1> : vector<1xi32>, case_operand_segments = array<i32: 2>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
^next:
  return
}

// -----

func.func @f(%w: i128) {
  // expected-error @+1 {{expected integer value}}
  cf.switch %w : i128, [default: ^next, one: ^next]
^next:
  return
}

// -----

func.func @f(%w: i65) {
  // expected-error @+1 {{integer value too large}}
  cf.switch %w : i65, [default: ^next, 0x100000000000000000: ^next]
^next:
  return
}
