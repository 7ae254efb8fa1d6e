// C can choose between two buffers only once they are pointers.
// RUN: toy-opt %s --convert-arith-to-emitc --verify-diagnostics
// RUN: toy-opt %s --convert-to-emitc=filter-dialects=arith --verify-diagnostics
// RUN: toy-opt %s --convert-to-emitc | FileCheck %s

// CHECK: conditional {{.*}} : !emitc.ptr<f32>
func.func @f(%first: i1, %a: memref<4xf32>, %b: memref<4xf32>) -> memref<4xf32> {
  // expected-error @+1 {{a C variable cannot be assigned a 'memref<4xf32>'}}
  %chosen = arith.select %first, %a, %b : memref<4xf32>
  return %chosen : memref<4xf32>
}
