// RUN: toy-opt %s --split-input-file --verify-diagnostics --convert-to-llvm | FileCheck %s

// CHECK-LABEL: llvm.func @types(i64, i8, i8, !llvm.struct<(f32, f32)>, !llvm.array<2 x vector<4xi64>>, !llvm.ptr<1>, !llvm.ptr<1>, i64, i64, !llvm.ptr, !llvm.ptr)
func.func private @types(index, ui8, f8E5M2, complex<f32>, vector<2x4xindex>, memref<f32, 1>,
                         memref<*xf32>, () -> ())

// -----
// CHECK-LABEL: llvm.func @swap(%arg0: i64, %arg1: f32) -> !llvm.struct<(f32, i64)>
// CHECK: %[[ADDRESS:.*]] = llvm.mlir.addressof @swap
// CHECK-NEXT: %[[BOTH:.*]] = llvm.call %[[ADDRESS]](%arg0, %arg1)
// CHECK-NEXT: llvm.extractvalue %[[BOTH]][0]
// CHECK-NOT: unrealized
func.func @swap(%a: index, %b: f32) -> (f32, index) {
  %f = constant @swap : (index, f32) -> (f32, index)
  %0:2 = call_indirect %f(%a, %b) : (index, f32) -> (f32, index)
  return %0#0, %0#1 : f32, index
^unreached(%c: index):
  return %b, %c : f32, index
}

// -----
// CHECK-LABEL: llvm.func @log(i32, ...)
// CHECK: llvm.call @log(%arg0) vararg(!llvm.func<void (i32, ...)>)
func.func private @log(i32) attributes {func.varargs = true}
func.func @caller(%a: i32) {
  call @log(%a) : (i32) -> ()
  return
}

// -----
// The user's own declaration serves, though it is converted after its first use.
// CHECK-NOT: llvm.func @malloc
// CHECK-LABEL: llvm.func @escape
// CHECK: llvm.mlir.addressof @malloc
// CHECK-NOT: unrealized
// CHECK: llvm.func @malloc(i64) -> !llvm.ptr
func.func @escape(%m: memref<*xf32>) -> memref<*xf32> {
  return %m : memref<*xf32>
}
func.func private @malloc(index) -> !llvm.ptr

// -----
// expected-note @+1 {{the name is taken by this symbol}}
func.func private @malloc(f32)
func.func @escape(%m: memref<*xf32>) -> memref<*xf32> {
  // expected-error @+1 {{needs the function 'malloc' of type '!llvm.func<ptr (i64)>'}}
  return %m : memref<*xf32>
}

// -----
// expected-error @+1 {{the type 'tensor<2xf32>' cannot be converted}}
func.func private @values(tensor<2xf32>)
