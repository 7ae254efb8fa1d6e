// In a graph region, an op can be its own operand. No rewrite follows such a cycle.
// RUN: toy-opt %s --canonicalize --allow-unregistered-dialect | FileCheck %s

%i, %x, %mask = "test.values"() : () -> (index, f32, vector<2xi1>)

// CHECK: vector.transpose
%a = vector.transpose %b, [1, 2, 0] : vector<2x2x2xf32> to vector<2x2x2xf32>
%b = vector.transpose %a, [1, 2, 0] : vector<2x2x2xf32> to vector<2x2x2xf32>
// CHECK: %[[INSERT:.*]] = vector.insert %{{.*}}, %[[INSERT]] [0]
%insert = vector.insert %x, %insert [0] : f32 into vector<2xf32>
%element = vector.extract %insert[1] : f32 from vector<2xf32>
// CHECK: vector.mask
%masked = vector.mask %mask { vector.yield %masked : vector<2xf32> } : vector<2xi1> -> vector<2xf32>
// CHECK: vector.transfer_write
%t = vector.transfer_write %masked, %u[%i] : vector<2xf32>, tensor<?xf32>
%u = vector.transfer_write %masked, %t[%i] : vector<2xf32>, tensor<?xf32>
"test.use"(%b, %element, %u) : (vector<2x2x2xf32>, f32, tensor<?xf32>) -> ()
