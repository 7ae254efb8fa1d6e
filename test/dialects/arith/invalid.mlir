// RUN: toy-opt %s --split-input-file --verify-diagnostics

func.func @f() {
  // expected-error @below {{integer return type must be signless}}
  %0 = arith.constant 1 : ui8
  return
}

// -----

func.func @f() {
  // expected-error @below {{value must be an integer, float, or elements attribute}}
  %0 = arith.constant "one" : i32
  return
}

// -----

func.func @f() {
  // expected-error @below {{not supported unless it's a vector splat}}
  %0 = arith.constant dense<[1, 2]> : vector<[2]xi8>
  return
}

// -----

func.func @f(%a: i16) {
  // expected-error @below {{operand type 'i16' and result type 'i16' are cast incompatible}}
  %0 = arith.extui %a : i16 to i16
  return
}

// -----

func.func @f(%a: i16) {
  // expected-error @below {{are cast incompatible}}
  %0 = arith.trunci %a : i16 to i32
  return
}

// -----

func.func @f(%a: i16) {
  // expected-error @below {{are cast incompatible}}
  %0 = arith.index_cast %a : i16 to i32
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @below {{are cast incompatible}}
  %0 = arith.bitcast %x : f32 to i64
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @below {{operand types 'f32', 'f32' and result type 'f16' are cast incompatible}}
  %0 = arith.scaling_extf %x, %x : f32, f32 to f16
  return
}

// -----

func.func @f(%t: tensor<?xi8>) {
  // expected-error @below {{input and output have the same tensor dimensions}}
  %0 = arith.extsi %t : tensor<?xi8> to tensor<4xi32>
  return
}

// -----

func.func @f(%c: vector<2xi1>, %v: vector<3xi8>) {
  // expected-error @below {{condition is signless i1 or has matching shape}}
  %0 = arith.select %c, %v, %v : vector<2xi1>, vector<3xi8>
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @below {{must be signless-integer-like}}
  %0 = arith.addi %x, %x : f32
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{'arith.constant' op intializing scalable vectors with elements attribute is not supported unless it's a vector splat}}
  %0 = arith.constant dense<[1, 2]> : vector<[2]xi8>
  return
}

// -----

func.func @f(%c: vector<2xi1>, %t: tensor<4xf32>) {
  // expected-error @+1 {{'arith.select' op failed to verify that condition is signless i1 or has matching shape}}
  %0 = arith.select %c, %t, %t : vector<2xi1>, tensor<4xf32>
  return
}

// -----

func.func @f(%c: tensor<4xi1, "packed">, %t: tensor<4xf32>) {
  // expected-error @+1 {{'arith.select' op expected condition type to have the same shape as the result type, expected 'tensor<4xi1>', but got 'tensor<4xi1, "packed">'}}
  %0 = arith.select %c, %t, %t : tensor<4xi1, "packed">, tensor<4xf32>
  return
}

// -----

func.func @f(%b: i1, %x: f32) {
  // expected-error @+1 {{unexpected delimiter}}
  %0 = arith.select (%b, %x, %x) : f32
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{expected operand}}
  %0 = arith.select : f32
  return
}

// -----

func.func @f(%k: i32) {
  // expected-error @+1 {{'arith.cmpi' op failed to verify that result type has i1 element type and same shape as operands}}
  %0 = "arith.cmpi"(%k, %k) <{predicate = 0}> : (i32, i32) -> vector<2xi1>
  return
}

// -----

func.func @f(%k: i32) {
  // expected-error @+1 {{custom op 'arith.cmpi' expected string or keyword containing one of the following enum values for attribute 'predicate' [eq, ne, slt, sle, sgt, sge, ult, ule, ugt, uge]}}
  %0 = arith.cmpi less, %k, %k : i32
  return
}

// -----

func.func @f(%k: i32) {
  // expected-error @+1 {{custom op 'arith.cmpi' invalid predicate attribute specification: "less"}}
  %0 = arith.cmpi "less", %k, %k : i32
  return
}
