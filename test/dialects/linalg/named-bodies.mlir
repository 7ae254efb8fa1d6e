// A named op keeps the generic form if its body is not the one that its name implies.
// RUN: toy-opt %s | toy-opt | FileCheck %s
// RUN: toy-opt %s --canonicalize --cse | toy-opt | FileCheck %s

// CHECK-LABEL: func.func @implied
// CHECK-NEXT: linalg.add ins
func.func @implied(%a: memref<4xf32>, %b: memref<4xf32>) {
  "linalg.add"(%a, %b, %b) <{operandSegmentSizes = array<i32: 2, 1>}> ({
  ^bb0(%x: f32, %y: f32, %old: f32):
    %0 = arith.addf %x, %y : f32
    linalg.yield %0 : f32
  }) : (memref<4xf32>, memref<4xf32>, memref<4xf32>) -> ()
  return
}

// CHECK-LABEL: func.func @another_op
// CHECK: "linalg.add"
// CHECK: arith.mulf
func.func @another_op(%a: memref<4xf32>, %b: memref<4xf32>) {
  "linalg.add"(%a, %b, %b) <{operandSegmentSizes = array<i32: 2, 1>}> ({
  ^bb0(%x: f32, %y: f32, %old: f32):
    %0 = arith.mulf %x, %y : f32
    linalg.yield %0 : f32
  }) : (memref<4xf32>, memref<4xf32>, memref<4xf32>) -> ()
  return
}

// CHECK-LABEL: func.func @another_order
// CHECK: "linalg.sub"
// CHECK-NEXT: ^bb0(%[[X:[^:]+]]: f32, %[[Y:[^:]+]]: f32,
// CHECK-NEXT: arith.subf %[[Y]], %[[X]]
func.func @another_order(%a: memref<4xf32>, %b: memref<4xf32>) {
  "linalg.sub"(%a, %b, %b) <{operandSegmentSizes = array<i32: 2, 1>}> ({
  ^bb0(%x: f32, %y: f32, %old: f32):
    %0 = arith.subf %y, %x : f32
    linalg.yield %0 : f32
  }) : (memref<4xf32>, memref<4xf32>, memref<4xf32>) -> ()
  return
}

// CHECK-LABEL: func.func @flags
// CHECK: "linalg.exp"
// CHECK: fastmath<fast>
func.func @flags(%a: memref<4xf32>) {
  "linalg.exp"(%a, %a) <{operandSegmentSizes = array<i32: 1, 1>}> ({
  ^bb0(%x: f32, %old: f32):
    %0 = math.exp %x fastmath<fast> : f32
    linalg.yield %0 : f32
  }) : (memref<4xf32>, memref<4xf32>) -> ()
  return
}

// CHECK-LABEL: func.func @one_more_op
// CHECK: "linalg.copy"
// CHECK: vector.print
func.func @one_more_op(%a: memref<4xf32>, %b: memref<4xf32>) {
  "linalg.copy"(%a, %b) <{operandSegmentSizes = array<i32: 1, 1>}> ({
  ^bb0(%x: f32, %old: f32):
    vector.print %x : f32
    linalg.yield %x : f32
  }) : (memref<4xf32>, memref<4xf32>) -> ()
  return
}

// CHECK-LABEL: func.func @outer_value
// CHECK-SAME: %[[OUTER:[^:]+]]: f32
// CHECK: "linalg.transpose"
// CHECK: linalg.yield %[[OUTER]]
func.func @outer_value(%outer: f32, %a: memref<2x4xf32>, %b: memref<4x2xf32>) {
  "linalg.transpose"(%a, %b) <{permutation = array<i64: 1, 0>}> ({
  ^bb0(%x: f32, %old: f32):
    linalg.yield %outer : f32
  }) : (memref<2x4xf32>, memref<4x2xf32>) -> ()
  return
}

// CHECK-LABEL: func.func @another_constant
// CHECK: "linalg.reciprocal"
// CHECK: arith.divf
func.func @another_constant(%a: memref<4xf32>) {
  "linalg.reciprocal"(%a, %a) <{operandSegmentSizes = array<i32: 1, 1>}> ({
  ^bb0(%x: f32, %old: f32):
    %two = arith.constant 2.0 : f32
    %0 = arith.divf %two, %x : f32
    linalg.yield %0 : f32
  }) : (memref<4xf32>, memref<4xf32>) -> ()
  return
}

// Constants may be folded, and moved out of the body.
// CHECK-LABEL: func.func @constants
// CHECK: linalg.reciprocal ins
// CHECK-NEXT: linalg.fill_rng_2d ins
func.func @constants(%a: memref<4x4xf32>, %bound: f64, %seed: i32) {
  linalg.reciprocal ins(%a : memref<4x4xf32>) outs(%a : memref<4x4xf32>)
  linalg.fill_rng_2d ins(%bound, %bound, %seed : f64, f64, i32) outs(%a : memref<4x4xf32>)
  return
}
