// RUN: toy-opt %s --split-input-file --verify-diagnostics

func.func @f() {
  // expected-error @+1 {{incorrect number of dynamic sizes, has 0, expected 1}}
  %0 = memref.alloc() : memref<?x2xf32>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{symbol operand count does not equal memref symbol count: expected 1, got 0}}
  %0 = memref.alloc() : memref<2xf32, strided<[?]>>
  return
}

// -----

// expected-error @+1 {{requires an ancestor op with AutomaticAllocationScope trait}}
%0 = memref.alloca() : memref<f32>

// -----

// expected-error @+1 {{'nowhere' does not reference a valid global memref}}
%0 = memref.get_global @nowhere : memref<f32>

// -----

// expected-error @+1 {{type should be static shaped memref}}
memref.global @g : memref<?xf32>

// -----

func.func @f(%m: memref<3xi8>) {
  // expected-error @+1 {{missing dimension operand}}
  %0 = memref.realloc %m : memref<3xi8> to memref<?xi8>
  return
}

// -----

func.func @f(%m: memref<3xi8>) {
  // expected-error @+1 {{incorrect number of indices for load, expected 1 but got 0}}
  %0 = memref.load %m[] : memref<3xi8>
  return
}

// -----

func.func @f(%m: memref<i8>, %x: i8) {
  // expected-error @+1 {{with kind 'addf' expects a floating-point type}}
  %0 = memref.atomic_rmw addf %x, %m[] : (i8, memref<i8>) -> i8
  return
}

// -----

func.func @f(%m: memref<3xi8, strided<[2]>>) {
  // expected-error @+1 {{are cast incompatible}}
  %0 = memref.cast %m : memref<3xi8, strided<[2]>> to memref<?xi8>
  return
}

// -----

func.func @f(%m: memref<9xi8>) {
  // expected-error @+1 {{slice along dimension 0 runs out-of-bounds: 9 >= 9}}
  %0 = memref.subview %m[1] [5] [2] : memref<9xi8> to memref<5xi8, strided<[2], offset: 1>>
  return
}

// -----

func.func @f(%m: memref<9xi8>) {
  // expected-error @+1 {{(mismatch of result layout)}}
  %0 = memref.subview %m[1] [4] [2] : memref<9xi8> to memref<4xi8>
  return
}

// -----

func.func @f(%m: memref<9xi8>) {
  // expected-error @+1 {{expected result type with stride = 3 instead of 1 in dim = 0}}
  %0 = memref.reinterpret_cast %m to offset: [0], sizes: [3], strides: [3] : memref<9xi8> to memref<3xi8>
  return
}

// -----

func.func @f(%m: memref<9xi8>) {
  // expected-error @+1 {{collapsed dim size (9) must equal reassociation group size (8)}}
  %0 = memref.expand_shape %m [[0, 1]] output_shape [2, 4] : memref<9xi8> into memref<2x4xi8>
  return
}

// -----

func.func @f(%m: memref<2x3xi8, strided<[4, 1]>>) {
  // expected-error @+1 {{collapsing non-contiguous dims}}
  %0 = memref.collapse_shape %m [[0, 1]] : memref<2x3xi8, strided<[4, 1]>> into memref<6xi8>
  return
}

// -----

func.func @f(%m: memref<1x1xi8>) {
  // expected-error @+1 {{reassociation group 1 is empty}}
  %0 = memref.collapse_shape %m [[0, 1], []] : memref<1x1xi8> into memref<1x1xi8>
  return
}

// -----

func.func @f(%m: memref<2x2xi8>) {
  // expected-error @+1 {{expected a permutation map}}
  %0 = memref.transpose %m (i, j) -> (i, i) : memref<2x2xi8> to memref<2x2xi8>
  return
}

// -----

func.func @f(%m: memref<i8>, %n: index) {
  // expected-error @+1 {{incorrect number of operands}}
  "memref.dma_start"(%m, %m, %n, %m, %n) : (memref<i8>, memref<i8>, index, memref<i8>, index) -> ()
  return
}
