// RUN: toy-opt %s --split-input-file --verify-diagnostics --shape-infer --allow-unregistered-dialect

toy.func @f(%a: tensor<2xf64>) -> tensor<*xf64> {
  // expected-error @+1 {{'toy.generic_call' op has a result of unknown shape: shapes do not cross calls, so the call must be inlined first}}
  %0 = toy.generic_call @f(%a) : (tensor<2xf64>) -> tensor<*xf64>
  toy.return %0 : tensor<*xf64>
}

// -----

// expected-note @+1 {{the operand is defined here}}
toy.func @f(%a: tensor<*xf64>) {
  // expected-error @+1 {{'toy.add' op has a result of unknown shape, because the shape of operand #0 is unknown}}
  %0 = toy.add %a, %a : tensor<*xf64>
  toy.return
}

// -----

toy.func @f() {
  // expected-error @+1 {{'other.read' op has a result of unknown shape, and no shape inference interface that gives it one}}
  %0 = "other.read"() : () -> tensor<*xf64>
  toy.return
}
