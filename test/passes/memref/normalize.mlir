// RUN: toy-opt %s --split-input-file --allow-unregistered-dialect --normalize-memrefs --mlir-print-local-scope | FileCheck %s

!Tiled = memref<10xf32, affine_map<(d0) -> (d0 floordiv 4, d0 mod 4)>>

// CHECK-LABEL: func.func private @external(memref<3x4xf32>) -> memref<3x4xf32>
func.func private @external(!Tiled) -> !Tiled

// CHECK-LABEL: @tiles(%arg0: index) -> (memref<3x4xf32>, index)
// CHECK: %[[M:.*]] = memref.alloc() {alignment = 32 : i64} : memref<3x4xf32>
// CHECK: affine.load %[[M]][(symbol(%arg0) + 1) floordiv 4, {{.*}}] : memref<3x4xf32>
// CHECK: %[[R:.*]] = call @external(%[[M]]) : (memref<3x4xf32>) -> memref<3x4xf32>
// CHECK: %[[I:.*]] = affine.apply affine_map<()[s0] -> (s0 floordiv 4)>()[%arg0]
// CHECK: %[[J:.*]] = affine.apply affine_map<()[s0] -> (s0 mod 4)>()[%arg0]
// CHECK: memref.store %{{.*}}, %[[R]][%[[I]], %[[J]]]
// CHECK: %[[SIZE:.*]] = arith.constant 10 : index
// CHECK: return %[[R]], %[[SIZE]]
func.func @tiles(%i: index) -> (!Tiled, index) {
  %c0 = arith.constant 0 : index
  %m = memref.alloc() {alignment = 32} : !Tiled
  %x = affine.load %m[%i + 1] : !Tiled
  %r = call @external(%m) : (!Tiled) -> !Tiled
  memref.store %x, %r[%i] : !Tiled
  %size = memref.dim %m, %c0 : !Tiled
  memref.dealloc %m : !Tiled
  return %r, %size : !Tiled, index
}

// CHECK-LABEL: @shapes(
// CHECK-NEXT: memref.alloca() : memref<22xf32>
// CHECK-NEXT: memref.alloc() : memref<3x2xf32, 1>
// CHECK: %[[TILES:.*]] = affine.apply affine_map<(d0) -> (d0 ceildiv 4)>(%arg0)
// CHECK: memref.alloc(%[[TILES]], %{{.*}}) : memref<?x?xf32>
// CHECK-NEXT: memref.reinterpret_cast %arg1 to offset: [0], sizes: [9], strides: [1]
// CHECK-NEXT: memref.alloc() : memref<4xf32, affine_map<(d0) -> (d0 - 1)>>
// CHECK-NEXT: memref.alloc()[%arg0] : memref<4xf32, affine_map<(d0)[s0] -> (d0 + s0)>>
// CHECK-NEXT: memref.alloc() : memref<4xf32, affine_map<(d0) -> (d0 * 4611686018427387904)>>
func.func @shapes(%n: index, %m: memref<9xf32>) {
  %padded = memref.alloca() : memref<3x4xf32, strided<[8, 1], offset: 2>>
  %transposed = memref.alloc() : memref<2x3xf32, affine_map<(d0, d1) -> (d1, d0)>, 1>
  %dynamic = memref.alloc(%n) : memref<?xf32, affine_map<(d0) -> (d0 floordiv 4, d0 mod 4)>>
  %diagonal = memref.reinterpret_cast %m to offset: [0], sizes: [3], strides: [4] : memref<9xf32> to memref<3xf32, strided<[4]>>
  %negative = memref.alloc() : memref<4xf32, affine_map<(d0) -> (d0 - 1)>>
  %symbolic = memref.alloc()[%n] : memref<4xf32, affine_map<(d0)[s0] -> (d0 + s0)>>
  %huge = memref.alloc() : memref<4xf32, affine_map<(d0) -> (d0 * 4611686018427387904)>>
  return
}

// -----

// None of these may change.
// CHECK-LABEL: @unknown_use(
// CHECK-NOT: {{memref<(7|\?x\?)xf32>}}

!Sparse = memref<4xf32, strided<[2]>>

func.func @unknown_use(%m: !Sparse) {
  "some.op"(%m) : (!Sparse) -> ()
  call @its_callee(%m) : (!Sparse) -> ()
  return
}

func.func @its_callee(%m: !Sparse) {
  return
}

func.func @its_caller(%m: !Sparse) {
  call @unknown_use(%m) : (!Sparse) -> ()
  return
}

func.func @forgets_rank(%m: !Sparse) -> memref<*xf32> {
  %any = memref.cast %m : !Sparse to memref<*xf32>
  return %any : memref<*xf32>
}

func.func @returns_view(%m: memref<8xf32>) -> !Sparse {
  %view = memref.subview %m[0] [4] [2] : memref<8xf32> to !Sparse
  return %view : !Sparse
}

func.func @has_address() -> ((!Sparse) -> ()) {
  %f = constant @is_addressed : (!Sparse) -> ()
  return %f : (!Sparse) -> ()
}

func.func @is_addressed(%m: !Sparse) {
  return
}

func.func private @takes_descriptor(!Sparse)

func.func @reads_vector(%m: !Sparse) -> vector<2xf32> {
  %v = affine.vector_load %m[0] : !Sparse, vector<2xf32>
  return %v : vector<2xf32>
}

func.func @asks_size(%m: memref<?xf32, affine_map<(d0) -> (d0 floordiv 4, d0 mod 4)>>) -> index {
  %c0 = arith.constant 0 : index
  %size = memref.dim %m, %c0 : memref<?xf32, affine_map<(d0) -> (d0 floordiv 4, d0 mod 4)>>
  return %size : index
}
