// In a graph region, an op can be its own operand. No rewrite follows such a cycle.
// RUN: toy-opt %s --canonicalize --allow-unregistered-dialect | FileCheck %s

%x = "test.value"() : () -> f32

// CHECK: linalg.copy
%copy = linalg.copy ins(%copy : tensor<4xf32>) outs(%copy : tensor<4xf32>) -> tensor<4xf32>
// CHECK: linalg.transpose
%a = linalg.transpose ins(%b : tensor<2x2xf32>) outs(%b : tensor<2x2xf32>) permutation = [1, 0]
%b = linalg.transpose ins(%a : tensor<2x2xf32>) outs(%a : tensor<2x2xf32>) permutation = [1, 0]
// CHECK: linalg.fill
%filled = linalg.fill ins(%x : f32) outs(%wide : tensor<2x2xf32>) -> tensor<2x2xf32>
%flat = tensor.collapse_shape %filled [[0, 1]] : tensor<2x2xf32> into tensor<4xf32>
%wide = tensor.expand_shape %flat [[0, 1]] output_shape [2, 2] : tensor<4xf32> into tensor<2x2xf32>
"test.use"(%copy, %b, %flat) : (tensor<4xf32>, tensor<2x2xf32>, tensor<4xf32>) -> ()
