// DEFINE: %{with} = toy-opt %s --one-shot-bufferize
// RUN: %{with} | FileCheck %s --check-prefix=INSIDE
// RUN: %{with}=unknown-type-conversion=identity-layout-map | FileCheck %s --check-prefix=PLAIN
// RUN: %{with}=bufferize-function-boundaries | FileCheck %s --check-prefix=INFER
// RUN: %{with}='bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map' | FileCheck %s --check-prefix=IDENTITY
// RUN: %{with}='bufferize-function-boundaries function-boundary-type-conversion=fully-dynamic-layout-map' | FileCheck %s --check-prefix=DYNAMIC
// RUN: %{with}='bufferize-function-boundaries copy-before-write buffer-alignment=16' | FileCheck %s --check-prefix=COPY
// RUN: %{with}=buffer-alignment=0 | FileCheck %s --check-prefix=UNALIGNED
// RUN: %{with}=dialect-filter=linalg | FileCheck %s --check-prefix=FILTER
// RUN: %{with}='allow-return-allocs-from-loops analysis-heuristic=bottom-up' | FileCheck %s --check-prefix=INSIDE
// RUN: not %{with}=buffer-alignment=3 2>&1 | FileCheck %s --check-prefix=ALIGNMENT
// RUN: not %{with}=function-boundary-type-conversion=tiled 2>&1 | FileCheck %s --check-prefix=LAYOUT
// RUN: not %{with}=unknown-type-conversion=tiled 2>&1 | FileCheck %s --check-prefix=LAYOUT

// INSIDE: @tail(%arg0: tensor<4xf32>, {{.*}}) -> tensor<2xf32>
// INSIDE-NEXT: bufferization.to_buffer %arg0 read_only : tensor<4xf32> to memref<4xf32, strided<[?], offset: ?>>
// INSIDE-NEXT: memref.alloc() {alignment = 64 : i64}
// INSIDE: bufferization.to_tensor

// PLAIN: bufferization.to_buffer %arg0 read_only : tensor<4xf32> to memref<4xf32>{{$}}

// INFER: @tail(%arg0: memref<4xf32, strided<[?], offset: ?>>, {{.*}}) -> memref<2xf32, strided<[?], offset: ?>>
// INFER-NOT: memref.alloc
// INFER: @stated(%arg0: memref<4xf32, strided<[2]>>) -> memref<4xf32, strided<[2]>>

// IDENTITY: @tail(%arg0: memref<4xf32>, {{.*}}) -> memref<2xf32> {
// IDENTITY: %[[VIEW:.*]] = memref.subview
// IDENTITY-NEXT: memref.alloc
// IDENTITY-NEXT: memref.copy %[[VIEW]]

// DYNAMIC: @stated(%arg0: memref<4xf32, strided<[2]>>) -> memref<4xf32, strided<[?], offset: ?>>

// COPY: memref.alloc() {alignment = 16 : i64}
// COPY-NEXT: memref.copy %arg0

// UNALIGNED: memref.alloc() : memref<4xf32>

// FILTER: tensor.insert
// FILTER: linalg.exp ins(%{{.*}} : memref
// FILTER: tensor.extract_slice

// ALIGNMENT: error: 'buffer-alignment' must be 0 or a power of two
// LAYOUT: error: 'tiled' is not infer-layout-map, identity-layout-map or fully-dynamic-layout-map

func.func @tail(%t: tensor<4xf32>, %x: f32, %i: index) -> tensor<2xf32> {
  %new = tensor.insert %x into %t[%i] : tensor<4xf32>
  %exp = linalg.exp ins(%new : tensor<4xf32>) outs(%new : tensor<4xf32>) -> tensor<4xf32>
  %tail = tensor.extract_slice %exp[2] [2] [1] : tensor<4xf32> to tensor<2xf32>
  return %tail : tensor<2xf32>
}

func.func @stated(%t: tensor<4xf32> {bufferization.buffer_layout = strided<[2]>}) -> tensor<4xf32> {
  return %t : tensor<4xf32>
}
