// RUN: toy-opt %s --split-input-file --verify-diagnostics --convert-func-to-llvm

// expected-error @+1 {{failed to legalize operation 'func.func': the type 'tensor<4xf32>' cannot be converted: a tensor must become a memref first}}
func.func private @g(tensor<4xf32>)
