// RUN: toy-opt %s --split-input-file --verify-diagnostics --allow-unregistered-dialect

// expected-error @+1 {{entry block of region may not have predecessors}}
"a.b"() ({
^entry:
  "a.br"()[^entry] : () -> ()
}) : () -> ()

// -----

// expected-error @+1 {{empty block: expect at least a terminator}}
func.func @f() {
^empty:
}

// -----

func.func @f(%k: i32) {
  // expected-error @+1 {{block with no terminator}}
  %0 = arith.addi %k, %k : i32
}

// -----

func.func @f() {
  // expected-error @+1 {{operation with block successors must terminate its parent block}}
  "a.br"()[^next] : () -> ()
  "a.b"() : () -> ()
^next:
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{'func.return' op must be the last operation in the parent block}}
  return
  return
}

// -----

// expected-error @+1 {{'builtin.module' op expects region #0 to have 0 or 1 blocks}}
"builtin.module"() ({
^first:
^second:
}) : () -> ()

// -----

// expected-error @+1 {{'builtin.module' op region #0 ('bodyRegion') failed to verify constraint: region with 1 blocks}}
"builtin.module"() ({}) : () -> ()

// -----

// expected-error @+1 {{'builtin.module' op region should have no arguments}}
"builtin.module"() ({
^bb0(%k: i32):
}) : () -> ()

// -----

// expected-error @+1 {{'builtin.module' op requires one region}}
"builtin.module"() : () -> ()

// -----

func.func @f(%b: i1) {
  // expected-error @+1 {{'scf.if' op region #0 should have no arguments}}
  "scf.if"(%b) ({
  ^bb0(%a: i32):
    scf.yield
  }, {}) : (i1) -> ()
  return
}

// -----

func.func @f(%b: i1) {
  // expected-error @+1 {{'scf.if' op expects a non-empty block}}
  "scf.if"(%b) ({
  ^empty:
  }, {}) : (i1) -> ()
  return
}

// -----

func.func @f(%b: i1) {
  // expected-error @+1 {{'scf.if' op expected 2 regions}}
  "scf.if"(%b) ({}) : (i1) -> ()
  return
}

// -----

func.func @f(%b: i1) {
  // expected-error @+1 {{'scf.if' op region #0 ('thenRegion') failed to verify constraint: region with 1 blocks}}
  "scf.if"(%b) ({}, {}) : (i1) -> ()
  return
}

// -----

func.func @f(%i: index) {
  // expected-error @+1 {{'scf.index_switch' op expected 1 or more regions}}
  "scf.index_switch"(%i) <{cases = array<i64>}> : (index) -> ()
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @+1 {{'math.absf' op requires zero regions}}
  %0 = "math.absf"(%x) ({}) : (f32) -> f32
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @+1 {{'math.absf' op requires one result}}
  "math.absf"(%x) : (f32) -> ()
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{'math.absf' op requires a single operand}}
  %0 = "math.absf"() : () -> f32
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @+1 {{'arith.addf' op expected 2 operands, but found 1}}
  %0 = "arith.addf"(%x) : (f32) -> f32
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{'memref.load' op expected 1 or more operands, but found 0}}
  %0 = "memref.load"() : () -> f32
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @+1 {{'memref.dealloc' op requires zero results}}
  %0 = "memref.dealloc"(%m) : (memref<4xf32>) -> f32
  return
}

// -----

func.func @f(%i: index) {
  // expected-error @+1 {{'index.constant' op requires zero operands}}
  %0 = "index.constant"(%i) <{value = 1 : index}> : (index) -> index
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{'index.constant' op requires attribute 'value'}}
  %0 = "index.constant"() : () -> index
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{'cf.br' op requires 1 successor but found 0}}
  "cf.br"() : () -> ()
}

// -----

func.func @f(%k: i32) {
  // expected-error @+1 {{'cf.switch' op requires at least 1 successors but found 0}}
  "cf.switch"(%k) <{case_operand_segments = array<i32>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
}

// -----

func.func @f() {
  // expected-error @+1 {{'memref.alloc' op 'operandSegmentSizes' attribute cannot have negative elements}}
  %0 = "memref.alloc"() <{operandSegmentSizes = array<i32: 1, -1>}> : () -> memref<f32>
  return
}

// -----

func.func @f(%i: index) {
  // expected-error @+1 {{'memref.alloc' op operand count (1) does not match with the total size (0) specified in attribute 'operandSegmentSizes'}}
  %0 = "memref.alloc"(%i) : (index) -> memref<?xf32>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{'memref.alloc' op 'operandSegmentSizes' attribute for specifying operand segments must have 2 elements, but got 1}}
  %0 = "memref.alloc"() {operandSegmentSizes = array<i32: 0>} : () -> memref<f32>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{'memref.alloc' op requires dense i32 array attribute 'operandSegmentSizes'}}
  %0 = "memref.alloc"() <{}> {operandSegmentSizes = 0} : () -> memref<f32>
  return
}

// -----

func.func @f(%k: i32) {
  // expected-error @+1 {{'vector.print' op operand group starting at #0 requires 0 or 1 element, but found 2}}
  "vector.print"(%k, %k) : (i32, i32) -> ()
  return
}

// -----

func.func @f(%b: i1) {
  // expected-error @+1 {{'cf.cond_br' op operand group starting at #0 requires 1 element, but found 2}}
  "cf.cond_br"(%b, %b)[^next, ^next] <{operandSegmentSizes = array<i32: 2, 0, 0>}> : (i1, i1) -> ()
^next:
  return
}

// -----

func.func @f(%t: tensor<4xf32>) {
  // expected-error @+1 {{'linalg.reduce' op has operands that do not divide evenly among its groups}}
  %0 = "linalg.reduce"(%t, %t, %t) <{dimensions = array<i64>}> ({
    linalg.yield
  }) : (tensor<4xf32>, tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @f(%k: i32, %i: index) {
  // expected-error @+1 {{'arith.cmpi' op requires all operands to have the same type}}
  %0 = "arith.cmpi"(%k, %i) <{predicate = 0}> : (i32, index) -> i1
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @+1 {{'math.absf' op requires the same type for all operands and results}}
  %0 = "math.absf"(%x) : (f32) -> f64
  return
}

// -----

func.func @f(%t: tensor<4xf32>) {
  // expected-error @+1 {{'math.absf' op requires the same encoding for all operands and results}}
  %0 = "math.absf"(%t) : (tensor<4xf32>) -> tensor<4xf32, "packed">
  return
}

// -----

func.func @f(%t: tensor<4xf32>) {
  // expected-error @+1 {{'arith.extf' op failed to verify that input and output have the same tensor dimensions}}
  %0 = arith.extf %t : tensor<4xf32> to vector<4xf64>
  return
}

// -----

func.func @f(%mask: vector<4xi1>, %x: f32) {
  // expected-error @+1 {{'arith.select' op failed to verify that condition is signless i1 or has matching shape}}
  %0 = arith.select %mask, %x, %x : vector<4xi1>, f32
  return
}

// -----

// expected-error @+1 {{'func.func' op visibility expected to be one of ["public", "private", "nested"], but got "secret"}}
"func.func"() <{sym_name = "f", function_type = () -> (), sym_visibility = "secret"}> ({}) : () -> ()

// -----

// expected-error @+1 {{custom op 'builtin.module' 'builtin.module' op attribute 'sym_visibility' failed to satisfy constraint: string attribute}}
module @m attributes {sym_visibility = 1} {}

// -----

func.func @f() {
  // expected-error @+1 {{'func.func' op symbol's parent must have the SymbolTable trait}}
  func.func private @inner()
  return
}
