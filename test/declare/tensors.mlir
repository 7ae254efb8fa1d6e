// RUN: toy-runner %s --load-dialect=%S/Inputs/Grid.td -e main --entry-point-result=void 2>&1 | FileCheck %s
// CHECK-NOT: warning
// CHECK: ( 1, 0 )
// CHECK-NEXT: ( 1, 2 )
// CHECK-NEXT: ( 0, 7 )

// RUN: toy-opt %s --load-dialect=%S/Inputs/Grid.td --one-shot-bufferize | FileCheck %s --check-prefix=BUFFERS
// BUFFERS: memref.copy %{{.*}}, %[[COPY:.*]] :
// BUFFERS-NEXT: "grid.clear_buffer"(%[[COPY]],
// BUFFERS: grid.distance ins(%{{.*}} : memref<2x2xf32>, memref<2xf32>) outs(%{{.*}} : memref<2xf32>){{$}}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f32
  %point = arith.constant dense<[1.0, 2.0]> : tensor<2xf32>
  %cleared = grid.clear %point[%c1] : tensor<2xf32>
  %0 = vector.transfer_read %cleared[%c0], %zero : tensor<2xf32>, vector<2xf32>
  vector.print %0 : vector<2xf32>
  %1 = vector.transfer_read %point[%c0], %zero : tensor<2xf32>, vector<2xf32>
  vector.print %1 : vector<2xf32>

  %points = arith.constant dense<[[1.0, 2.0], [4.0, -2.0]]> : tensor<2x2xf32>
  %zeros = tensor.splat %zero : tensor<2xf32>
  %distances = grid.distance ins(%points, %point : tensor<2x2xf32>, tensor<2xf32>) outs(%zeros : tensor<2xf32>) -> tensor<2xf32>
  %2 = vector.transfer_read %distances[%c0], %zero : tensor<2xf32>, vector<2xf32>
  vector.print %2 : vector<2xf32>
  return
}
