// The short form has no place for the properties of an unregistered op, or for a name that needs quotes.
// RUN: toy-opt %s --allow-unregistered-dialect --verify-roundtrip | FileCheck %s

// CHECK: linalg.map ins(
// CHECK: "demo.twice"(%in) <{rounds}> : (f32) -> f32
func.func @twice(%a: memref<4xf32>, %b: memref<4xf32>) {
  linalg.map ins(%a : memref<4xf32>) outs(%b : memref<4xf32>) (%in: f32, %init: f32) {
    %0 = "demo.twice"(%in) <{rounds}> : (f32) -> f32
    linalg.yield %0 : f32
  }
  return
}

// CHECK: "demo.two words"(%in)
func.func @quoted(%a: memref<4xf32>, %b: memref<4xf32>) {
  linalg.map ins(%a : memref<4xf32>) outs(%b : memref<4xf32>) (%in: f32, %init: f32) {
    %0 = "demo.two words"(%in) : (f32) -> f32
    linalg.yield %0 : f32
  }
  return
}
