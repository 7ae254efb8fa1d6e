// In a graph region, an op can be its own operand. No rewrite follows such a cycle.
// RUN: toy-opt %s --canonicalize --allow-unregistered-dialect | FileCheck %s

%i, %x = "test.values"() : () -> (index, f32)

// CHECK: %[[CAST:.*]] = tensor.cast %[[CAST]]
%cast = tensor.cast %cast : tensor<?xf32> to tensor<?xf32>
// CHECK: tensor.insert_slice
%a = tensor.insert %x into %b[%i] : tensor<?xf32>
%b = tensor.insert_slice %a into %a[0] [%i] [1] : tensor<?xf32> into tensor<?xf32>
// CHECK: tensor.collapse_shape
%flat = tensor.collapse_shape %wide [[0, 1]] : tensor<2x2xf32> into tensor<4xf32>
%wide = tensor.expand_shape %flat [[0, 1]] output_shape [2, 2] : tensor<4xf32> into tensor<2x2xf32>
// CHECK: %[[CONCAT:.*]] = tensor.concat dim(0) %[[CONCAT]]
%concat = tensor.concat dim(0) %concat : (tensor<4xf32>) -> tensor<4xf32>
// CHECK: tensor.generate
%generated = tensor.generate {
^bb0(%j: index):
  %element = tensor.extract %generated[%j] : tensor<4xf32>
  tensor.yield %element : f32
} : tensor<4xf32>
%c0 = arith.constant 0 : index
%size = tensor.dim %b, %c0 : tensor<?xf32>
"test.use"(%cast, %size, %flat, %concat, %generated) : (tensor<?xf32>, index, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>) -> ()
