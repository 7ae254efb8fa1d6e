// RUN: toy-opt %s --split-input-file --verify-diagnostics --load-dialect=%S/Inputs/Careless.td --shape-infer --one-shot-bufferize

func.func @f(%m: memref<4xf32>) {
  // expected-error @+1 {{custom op 'careless.body' has a body that is declared wrongly, at 'twice'}}
  careless.body ins(%m : memref<4xf32>) outs(%m : memref<4xf32>)
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @+1 {{'careless.index' op has no 'Linalg_Loops' whose indices are all among its loops}}
  careless.index ins(%m : memref<4xf32>) outs(%m : memref<4xf32>)
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{'careless.unstructured' op lacks the interface 'LinalgOp'}}
  "careless.unstructured"() : () -> ()
  return
}

// -----

func.func @f(%t: tensor<4xf32>) {
  // expected-error @+1 {{'careless.no_buffer_op' op bufferizes to 'careless.absent', but there is no such op with its regions}}
  %0 = "careless.no_buffer_op"(%t) : (tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @f(%t: tensor<4xf32>) {
  // expected-error @+1 {{'careless.no_destination' op has a tensor result with no destination, so it cannot be bufferized}}
  %0 = "careless.no_destination"(%t) : (tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----

toy.func @f() {
  // expected-error @+1 {{'careless.shapeless' op has no operand from which to take its shape}}
  %0 = "careless.shapeless"() : () -> tensor<*xf64>
  toy.return
}

// -----

toy.func @f(%a: tensor<2xf64>, %b: tensor<?xf64>) {
  // expected-error @+1 {{'careless.two_shapes' op requires operands of one shape, but got 'tensor<2xf64>' and 'tensor<?xf64>'}}
  %0 = "careless.two_shapes"(%a, %b) : (tensor<2xf64>, tensor<?xf64>) -> tensor<*xf64>
  toy.return
}
