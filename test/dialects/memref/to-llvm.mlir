// RUN: toy-opt %s --convert-to-llvm --reconcile-unrealized-casts | FileCheck %s

// CHECK: llvm.mlir.global private constant @table(dense<7> : tensor<2x3xi16>) {{.*}} : !llvm.array<2 x array<3 x i16>>
memref.global "private" constant @table : memref<2x3xi16> = dense<7>
// CHECK: llvm.mlir.global external @elsewhere() {{.*}} : f32
memref.global "private" @elsewhere : memref<f32>

// CHECK-LABEL: llvm.func @one_address_op
// CHECK: llvm.getelementptr %{{.*}}[%arg7, %arg7] : (!llvm.ptr, i64, i64) -> !llvm.ptr, !llvm.array<8 x f32>
// CHECK-NEXT: llvm.load
func.func @one_address_op(%m: memref<?x8xf32>, %i: index) -> f32 {
  %element = memref.load %m[%i, %i] : memref<?x8xf32>
  return %element : f32
}

// CHECK-LABEL: llvm.func @static_size
// CHECK-NEXT: %[[BYTES:.*]] = llvm.mlir.constant(96 : index)
// CHECK-NEXT: llvm.call @memref.allocate(%[[BYTES]])
// CHECK: llvm.call @free
func.func @static_size() {
  %buffer = memref.alloc() : memref<4x3xf64>
  memref.dealloc %buffer : memref<4x3xf64>
  return
}

// CHECK-LABEL: llvm.func @contiguous_copy
// CHECK: llvm.intr.memcpy
func.func @contiguous_copy(%a: memref<1x4xi8, strided<[9, 1], offset: ?>>, %b: memref<1x4xi8>) {
  memref.copy %a, %b : memref<1x4xi8, strided<[9, 1], offset: ?>> to memref<1x4xi8>
  return
}

// CHECK-LABEL: llvm.func @hints
// CHECK: llvm.addrspacecast
// CHECK: llvm.intr.assume %{{.*}} ["align"(
// CHECK: "llvm.intr.prefetch"(%{{.*}}) <{cache = 1 : i32, hint = 3 : i32, rw = 0 : i32}>
func.func @hints(%m: memref<f32, 1>) {
  %flat = memref.memory_space_cast %m : memref<f32, 1> to memref<f32>
  %aligned = memref.assume_alignment %flat, 16 : memref<f32>
  memref.prefetch %aligned[], read, locality<3>, data : memref<f32>
  return
}
