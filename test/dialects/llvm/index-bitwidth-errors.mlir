// RUN: toy-opt %s --split-input-file --verify-diagnostics --finalize-memref-to-llvm=index-bitwidth=32 \
// RUN:   --convert-arith-to-llvm=index-bitwidth=32 --convert-index-to-llvm=index-bitwidth=32

func.func @ends() -> (index, index) {
  %least = arith.constant -2147483648 : index
  %greatest = index.constant 2147483647
  return %least, %greatest : index, index
}

// -----

func.func @constant() -> index {
  // expected-error @+1 {{the index 2147483648 does not fit in 32 bits}}
  %0 = arith.constant 2147483648 : index
  return %0 : index
}

// -----

func.func @index_constant() -> index {
  // expected-error @+1 {{the index -2147483649 does not fit in 32 bits}}
  %0 = index.constant -2147483649
  return %0 : index
}

// -----

func.func @lanes() -> vector<2xindex> {
  // expected-error @+1 {{the index 5000000000 does not fit in 32 bits}}
  %0 = arith.constant dense<[1, 5000000000]> : vector<2xindex>
  return %0 : vector<2xindex>
}

// -----

// expected-error @+1 {{the index 5000000000 does not fit in 32 bits}}
memref.global @table : memref<4xindex> = dense<5000000000>

// -----

func.func @elements() {
  // expected-error @+1 {{its sizes, strides or offset need a greater 'index-bitwidth'}}
  %0 = memref.alloc() : memref<65536x65536xi8>
  return
}

// -----

func.func @offset(%m: memref<?xi8, strided<[1], offset: ?>>) {
  // expected-error @+1 {{the index 5000000000 does not fit in 32 bits}}
  %0 = memref.subview %m[5000000000] [4] [1] : memref<?xi8, strided<[1], offset: ?>> to memref<4xi8, strided<[1], offset: ?>>
  return
}

// -----

func.func @address(%m: memref<4xi8>) -> index {
  // expected-error @+1 {{an address needs an 'index-bitwidth' of 64}}
  %0 = memref.extract_aligned_pointer_as_index %m : memref<4xi8> -> index
  return %0 : index
}
