// RUN: toy-opt %s --split-input-file --verify-diagnostics --lower-to-affine

toy.func @f() {
  // expected-error @+1 {{failed to legalize operation 'toy.generic_call': calls must be inlined first}}
  toy.generic_call @f() : () -> ()
  toy.return
}

// -----

// expected-error @+1 {{failed to legalize operation 'toy.func': a function that is generic in its shapes must be inlined first}}
toy.func @f(%a: tensor<*xf64>) {
  toy.return
}

// -----

toy.func @f(%a: tensor<2xf64>) {
  // expected-error @+1 {{failed to legalize operation 'toy.add': its shape must be inferred first}}
  %0 = "toy.add"(%a, %a) : (tensor<2xf64>, tensor<2xf64>) -> tensor<*xf64>
  toy.print %0 : tensor<*xf64>
  toy.return
}

// -----

toy.func @f() {
  // expected-error @+1 {{failed to legalize operation 'toy.constant': a tensor has at most 1099511627776 elements}}
  %0 = toy.constant dense<1.0> : tensor<2147483648x2147483648xf64>
  toy.print %0 : tensor<2147483648x2147483648xf64>
  toy.return
}
