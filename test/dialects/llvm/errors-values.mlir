// RUN: toy-opt %s --split-input-file --verify-diagnostics

func.func @f() {
  // expected-error @+1 {{'llvm.mlir.constant' op only supports integer, float, string or elements attributes}}
  %0 = llvm.mlir.constant(unit) : i32
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{'llvm.mlir.constant' op expected array type of 3 i8 elements for the string constant}}
  %0 = llvm.mlir.constant("abc") : !llvm.array<4 x i8>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{'llvm.mlir.constant' op attribute and type have different float semantics}}
  %0 = llvm.mlir.constant(1.0 : f32) : f64
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{'llvm.mlir.constant' op expected a float type, or an integer type of the same width}}
  %0 = llvm.mlir.constant(1.0 : f32) : i8
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{'llvm.mlir.constant' op expected integer type}}
  %0 = llvm.mlir.constant(1 : i32) : f32
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{'llvm.mlir.constant' op expected a structure of two parts for a complex number}}
  %0 = llvm.mlir.constant(dense<(1.0, 2.0)> : tensor<1xcomplex<f32>>) : !llvm.array<1 x f32>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{'llvm.mlir.constant' op type and attribute have a different number of elements: 4 vs. 2}}
  %0 = llvm.mlir.constant(dense<1> : vector<2xi32>) : vector<4xi32>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{'llvm.mlir.constant' op expected array or struct type for array attribute}}
  %0 = llvm.mlir.constant([1 : i32]) : i32
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{'llvm.mlir.constant' op expected array attribute of size 2}}
  %0 = llvm.mlir.constant([1 : i32]) : !llvm.struct<(i32, i32)>
  return
}

// -----

func.func @f(%s: !llvm.struct<(i32)>) {
  // expected-error @+1 {{custom op 'llvm.extractvalue' position out of bounds: 1}}
  %0 = llvm.extractvalue %s[1] : !llvm.struct<(i32)>
  return
}

// -----

func.func @f(%s: !llvm.struct<(i32)>) {
  // expected-error @+1 {{custom op 'llvm.extractvalue' expected LLVM IR structure/array type, got: 'i32'}}
  %0 = llvm.extractvalue %s[0, 0] : !llvm.struct<(i32)>
  return
}

// -----

func.func @f(%s: !llvm.struct<(i32)>, %x: f32) {
  // expected-error @+1 {{'llvm.insertvalue' op Type mismatch: cannot insert 'f32' into '!llvm.struct<(i32)>'}}
  %0 = "llvm.insertvalue"(%s, %x) <{position = array<i64: 0>}> : (!llvm.struct<(i32)>, f32) -> !llvm.struct<(i32)>
  return
}

// -----

func.func @f(%v: vector<4xf32>, %k: i32) {
  // expected-error @+1 {{'llvm.extractelement' op failed to verify that result type matches vector element type}}
  %0 = "llvm.extractelement"(%v, %k) : (vector<4xf32>, i32) -> i32
  return
}

// -----

func.func @f(%v: vector<4xf32>, %k: i32) {
  // expected-error @+1 {{'llvm.insertelement' op failed to verify that argument type matches vector element type}}
  %0 = "llvm.insertelement"(%v, %k, %k) : (vector<4xf32>, i32, i32) -> vector<4xf32>
  return
}

// -----

func.func @f(%w: vector<2x2xf32>) {
  // expected-error @+1 {{custom op 'llvm.shufflevector' expected an LLVM compatible vector type}}
  %0 = llvm.shufflevector %w, %w [0] : vector<2x2xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>) {
  // expected-error @+1 {{custom op 'llvm.shufflevector' expected a mask with at least one lane}}
  %0 = llvm.shufflevector %v, %v [] : vector<4xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>) {
  // expected-error @+1 {{'llvm.shufflevector' op has a mask that names a lane out of range}}
  %0 = llvm.shufflevector %v, %v [8] : vector<4xf32>
  return
}

// -----

func.func @f(%sv: vector<[4]xf32>) {
  // expected-error @+1 {{'llvm.shufflevector' op expected a splat operation for scalable vectors}}
  %0 = llvm.shufflevector %sv, %sv [0, 1, 0, 0] : vector<[4]xf32>
  return
}

// -----

func.func @f(%k: i32) {
  // expected-error @+1 {{custom op 'llvm.add' unknown flag 'never'}}
  %0 = llvm.add %k, %k overflow<never> : i32
  return
}

// -----

func.func @f(%k: i32) {
  // expected-error @+1 {{custom op 'llvm.icmp' 'less' is an incorrect value of the 'predicate' attribute}}
  %0 = llvm.icmp "less" %k, %k : i32
  return
}

// -----

func.func @f(%k: i32) {
  // expected-error @+1 {{'llvm.icmp' op failed to verify that result type has i1 element type and same shape as operands}}
  %0 = "llvm.icmp"(%k, %k) <{predicate = 0}> : (i32, i32) -> vector<2xi1>
  return
}

// -----

func.func @f(%c: vector<2xi1>, %v: vector<4xf32>) {
  // expected-error @+1 {{'llvm.select' op needs one condition, or one for each lane}}
  %0 = llvm.select %c, %v, %v : vector<2xi1>, vector<4xf32>
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @+1 {{'llvm.intr.sincos' op failed to verify that the result is a structure of two of the operand's type}}
  %0 = "llvm.intr.sincos"(%x) : (f32) -> !llvm.struct<(f32)>
  return
}

// -----

func.func @f(%v: vector<4xf32>) {
  // expected-error @+1 {{'llvm.intr.is.fpclass' op failed to verify that the result has an i1 for each float}}
  %0 = "llvm.intr.is.fpclass"(%v) <{bit = 1 : i32}> : (vector<4xf32>) -> i1
  return
}

// -----

func.func @f(%k: i32) {
  // expected-error @+1 {{'llvm.intr.sadd.with.overflow' op failed to verify that the result is a structure of the operands' type and a bool}}
  %0 = "llvm.intr.sadd.with.overflow"(%k, %k) : (i32, i32) -> !llvm.struct<(i32, i32)>
  return
}

// -----

func.func @f(%v: vector<4xf32>) {
  // expected-error @+1 {{'llvm.intr.vector.deinterleave2' op failed to verify that the result is a structure of two vectors of half the length}}
  %0 = "llvm.intr.vector.deinterleave2"(%v) : (vector<4xf32>) -> !llvm.struct<(vector<2xf32>)>
  return
}

// -----

func.func @f(%big: vector<8192xf32>) {
  // expected-error @+1 {{'llvm.intr.vector.extract' op failed to verify that vectors are not bigger than 2^17 bits.}}
  %0 = llvm.intr.vector.extract %big[0] : vector<4xf32> from vector<8192xf32>
  return
}
