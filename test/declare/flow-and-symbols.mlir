// Region flow, references to symbols and messages with values, in a dialect that has no Rust.

// RUN: toy-opt %s --load-dialect=%S/Inputs/Drill.td --split-input-file --verify-diagnostics 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=warning

// CHECK: @valid
"drill.routine"() <{sym_name = "public", function_type = () -> (), linkage = "weak"}> ({}) : () -> ()
memref.global @cell : memref<i8>
func.func @valid(%x: f32) {
  %0 = "drill.repeat"(%x) ({
  ^body(%i: index, %carried: f32):
    "drill.yield"(%carried) : (f32) -> ()
  }) : (f32) -> f32
  %1 = "drill.use"() <{cell = @cell}> : () -> memref<i8>
  return
}

// -----
func.func @carried(%x: f32) {
  // expected-error @below {{successor operand type #0 'index' should match successor input type #0 'f32'}}
  %0 = "drill.repeat"(%x) ({
  ^body(%i: index, %carried: f32):
    // expected-note @below {{region branch point}}
    "drill.yield"(%i) : (index) -> ()
  }) : (f32) -> f32
  return
}

// -----
func.func @skipped(%x: f32) {
  // expected-error @+2 {{from parent to parent: region branch point has 0 operands}}
  // expected-note @below {{region branch point}}
  %0 = "drill.either"() ({ "drill.yield"(%x) : (f32) -> () }, {}) : () -> f32
  return
}

// -----
func.func @cell() {
  // expected-error @below {{'cell' does not reference a valid memref.global}}
  %0 = "drill.use"() <{cell = @cell}> : () -> memref<i8>
  return
}

// -----
memref.global @cell : memref<i8>
// expected-error @below {{result type does not match the type 'memref<i8>' of @cell}}
%0 = "drill.use"() <{cell = @cell}> : () -> memref<i16>

// -----
func.func @values(%x: f32) {
  // expected-error @below {{cannot tap a 'f32' 3 times for ${nobody}}}
  "drill.tap"(%x) <{times = 3 : i32}> : (f32) -> ()
  return
}
