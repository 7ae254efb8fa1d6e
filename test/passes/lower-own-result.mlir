// RUN: toy-opt %s --lower-to-llvm --verify-diagnostics

// A graph region lets an op use its own result, which no lowering can compute.
%mask = arith.constant dense<true> : vector<2xi1>
// expected-error @+1 {{failed to legalize operation 'vector.mask': it uses its own result}}
%0 = vector.mask %mask { vector.yield %0 : vector<2xf32> } : vector<2xi1> -> vector<2xf32>
%1 = arith.addf %0, %0 : vector<2xf32>
