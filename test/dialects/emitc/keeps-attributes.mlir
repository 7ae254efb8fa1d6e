// RUN: toy-opt %s | toy-opt | FileCheck %s

// CHECK: emitc.include <"math.h"> {a.reason = "sqrt"}
emitc.include <"math.h"> {a.reason = "sqrt"}

// At its use, C would promote the one, and might fuse the other.
// CHECK: emitc.expression %arg0 noinline : (i8) -> i8
// CHECK: emitc.expression %arg1 noinline : (f32) -> f32
func.func @squares(%n: i8, %x: f32) {
  %0 = emitc.expression %n noinline : (i8) -> i8 {
    %square = mul %n, %n : (i8, i8) -> i8
    yield %square : i8
  }
  %1 = emitc.expression %x noinline : (f32) -> f32 {
    %square = mul %x, %x : (f32, f32) -> f32
    yield %square : f32
  }
  return
}
