// RUN: toy-opt %s --convert-elementwise-to-linalg --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: @operand_is_the_destination(
// CHECK-NEXT: linalg.generic {{.*}} ins(%arg0, %arg1 : {{.*}}) outs(%arg0
// CHECK: arith.addf %in, %in_0 fastmath<fast> : f32
func.func @operand_is_the_destination(%a: tensor<4xf32>, %b: tensor<4xf32>) -> tensor<4xf32> {
  %sum = arith.addf %a, %b fastmath<fast> : tensor<4xf32>
  return %sum : tensor<4xf32>
}

// CHECK-LABEL: @other_elements(
// CHECK: %[[SIZE:.*]] = tensor.dim %arg0
// CHECK-NEXT: %[[EMPTY:.*]] = tensor.empty(%[[SIZE]]) : tensor<?xi1>
// CHECK-NEXT: outs(%[[EMPTY]]
// CHECK: arith.cmpf olt
func.func @other_elements(%a: tensor<?xf32>, %b: tensor<?xf32>) -> tensor<?xi1> {
  %less = arith.cmpf olt, %a, %b : tensor<?xf32>
  return %less : tensor<?xi1>
}

// CHECK-LABEL: @scalar_operand(
// CHECK-NEXT: indexing_maps = [affine_map<(d0) -> ()>, affine_map<(d0) -> (d0)>
func.func @scalar_operand(%c: i1, %a: tensor<4xf32>, %b: tensor<4xf32>) -> tensor<4xf32> {
  %either = arith.select %c, %a, %b : tensor<4xf32>
  return %either : tensor<4xf32>
}

// CHECK-LABEL: @no_ranked_tensor(
// CHECK-NOT: linalg
func.func @no_ranked_tensor(%t: tensor<*xf32>, %v: vector<4xf32>) -> (tensor<*xf32>, vector<4xf32>) {
  %0 = math.exp %t : tensor<*xf32>
  %1 = math.exp %v : vector<4xf32>
  return %0, %1 : tensor<*xf32>, vector<4xf32>
}
