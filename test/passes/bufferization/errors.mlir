// RUN: toy-opt %s --split-input-file --verify-diagnostics --allow-unregistered-dialect --one-shot-bufferize=bufferize-function-boundaries

func.func @unknown(%t: tensor<4xf32>) {
  // expected-error @+2 {{op was not bufferized}}
  // expected-note @+1 {{it lacks 'BufferizableOpInterface'}}
  "other.op"(%t) : (tensor<4xf32>) -> ()
  return
}

// -----

func.func @encoding() {
  // expected-error @+1 {{the encoding of 'tensor<4xf32, "packed">' is not understood}}
  %t = tensor.empty() : tensor<4xf32, "packed">
  return
}

// -----

func.func @destination_is_needed(%s: tensor<4xf32>, %t: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>) {
  // expected-error @+1 {{not bufferizable under the given constraints}}
  %new = bufferization.materialize_in_destination %s in %t : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %new, %t : tensor<4xf32>, tensor<4xf32>
}

// -----

func.func @negative_padding(%t: tensor<4xf32>, %x: f32) -> tensor<?xf32> {
  %less = arith.constant -1 : index
  // expected-error @+1 {{cannot be bufferized with a negative padding}}
  %new = tensor.pad %t low[%less] high[0] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<4xf32> to tensor<?xf32>
  return %new : tensor<?xf32>
}

// -----

func.func @unranked_bitcast(%t: tensor<*xf32>) -> tensor<*xi32> {
  // expected-error @+1 {{cannot be bufferized without a rank}}
  %bits = tensor.bitcast %t : tensor<*xf32> to tensor<*xi32>
  return %bits : tensor<*xi32>
}

// -----

func.func @layout_that_no_copy_has(%t: tensor<4xf32>) -> memref<4xf32, strided<[2]>> {
  // expected-error @+1 {{cannot make a 'memref<4xf32, strided<[2]>>' of a}}
  %m = bufferization.to_buffer %t : tensor<4xf32> to memref<4xf32, strided<[2]>>
  return %m : memref<4xf32, strided<[2]>>
}

// -----

func.func @no_strides(%t: tensor<4xf32> {bufferization.buffer_layout = affine_map<(i) -> (i floordiv 2, i mod 2)>}) -> tensor<2xf32> {
  // expected-error @+1 {{the layout of its buffer has no strides}}
  %half = tensor.extract_slice %t[0] [2] [1] : tensor<4xf32> to tensor<2xf32>
  return %half : tensor<2xf32>
}

// -----

func.func @f(%t: tensor<4xf32>) -> tensor<4xf32> {
  %0 = arith.constant dense<1.0> : tensor<4xf32>
  // expected-error @+1 {{'bufferization.materialize_in_destination' op not bufferizable under the given constraints: its destination is read later, or is read-only}}
  %1 = bufferization.materialize_in_destination %t in %0 : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %1 : tensor<4xf32>
}

// -----

func.func @f() {
  // expected-error @+1 {{'tensor.empty' op was not bufferized: the encoding of 'tensor<4xf32, "packed">' is not understood}}
  %0 = tensor.empty() : tensor<4xf32, "packed">
  return
}

// -----

// A module's body is a graph region.
%x = arith.constant 1.0 : f32
%i = arith.constant 0 : index
// expected-error @+1 {{operand #1 is used before it is defined}}
%first = tensor.insert %x into %second[%i] : tensor<4xf32>
// expected-note @+1 {{operand defined here}}
%second = tensor.insert %x into %first[%i] : tensor<4xf32>

// -----

func.func @own_result_where_nothing_runs(%x: f32, %i: index) {
  return
^unreachable:
  // expected-error @+2 {{operand #1 is used before it is defined}}
  // expected-note @+1 {{operand defined here}}
  %new = tensor.insert %x into %new[%i] : tensor<4xf32>
  return
}

// -----

func.func @unknown_size() -> tensor<?xf32> {
  // expected-error @+1 {{needs a static shape for its global}}
  %0 = arith.constant dense_resource<elsewhere> : tensor<?xf32>
  return %0 : tensor<?xf32>
}

// -----

emitc.func @no_memrefs(%t: tensor<4xf32>) -> tensor<4xf32> {
  // expected-error @+1 {{was not bufferized: it cannot take a memref}}
  emitc.return %t : tensor<4xf32>
}
