// RUN: toy-opt %s --split-input-file --verify-diagnostics --lower-to-llvm

func.func @scalable_rows(%m: memref<?x?xf32>, %i: index, %v: vector<[2]x4xf32>) {
  // expected-error @+1 {{it would have to be unrolled along a scalable dimension}}
  vector.transfer_write %v, %m[%i, %i] : vector<[2]x4xf32>, memref<?x?xf32>
  return
}

// -----

func.func @too_many_rows(%v: vector<1000x1000x2xf32>) {
  // expected-error @+1 {{its vectors would be taken apart into more than 65536 pieces}}
  vector.print %v : vector<1000x1000x2xf32>
  return
}

// -----

func.func @other_elements(%m: memref<4xi32>, %i: index, %v: vector<4xf32>) {
  // expected-error @+1 {{its vector is not made of the memref's elements}}
  vector.transfer_write %v, %m[%i] : vector<4xf32>, memref<4xi32>
  return
}

// -----

#each = affine_map<(i) -> (i)>
func.func @narrow_accumulator(%v: vector<4xf32>, %start: f16) -> f16 {
  // expected-error @+1 {{its accumulator's elements are not a wider kind of the operands'}}
  %dot = vector.contract {indexing_maps = [#each, #each, affine_map<(i) -> ()>], iterator_types = ["reduction"]}
    %v, %v, %start : vector<4xf32>, vector<4xf32> into f16
  return %dot : f16
}

// -----

func.func @wide_integer(%x: i128) {
  // expected-error @+1 {{the runtime cannot print a 'i128'}}
  vector.print %x : i128
  return
}

// -----

func.func @gaps(%m: memref<4xf32, strided<[2]>>, %i: index, %mask: vector<2xi1>, %v: vector<2xf32>) {
  // expected-error @+1 {{the last stride of its memref is not 1}}
  vector.maskedstore %m[%i], %mask, %v : memref<4xf32, strided<[2]>>, vector<2xi1>, vector<2xf32>
  return
}

// -----

func.func @padded(%m: memref<2x3xf32>) -> memref<vector<2x3xf32>> {
  // expected-error @+1 {{LLVM pads such vectors in memory}}
  %whole = vector.type_cast %m : memref<2x3xf32> to memref<vector<2x3xf32>>
  return %whole : memref<vector<2x3xf32>>
}

// -----

func.func @f(%m: memref<2x3xf32>) -> memref<vector<2x3xf32>> {
  // expected-error @+1 {{failed to legalize operation 'vector.type_cast': LLVM pads such vectors in memory, so the elements would be in other places}}
  %0 = vector.type_cast %m : memref<2x3xf32> to memref<vector<2x3xf32>>
  return %0 : memref<vector<2x3xf32>>
}

// -----

func.func @too_long(%x: f32) -> vector<[9223372036854775807]xf32> {
  // expected-error @+1 {{a vector has more than 1048576 elements along a dimension}}
  %0 = vector.broadcast %x : f32 to vector<[9223372036854775807]xf32>
  return %0 : vector<[9223372036854775807]xf32>
}

// -----

func.func @too_long_to_mask(%v: vector<2000000000xi32>, %m: vector<2000000000xi1>) -> i32 {
  // expected-error @+1 {{a vector has more than 1048576 elements along a dimension}}
  %0 = vector.mask %m { vector.reduction <add>, %v : vector<2000000000xi32> into i32 } : vector<2000000000xi1> -> i32
  return %0 : i32
}

// -----

func.func @apart(%m: memref<4xf32, strided<[2]>>) -> vector<2xf32> {
  // expected-error @+1 {{the last dimension of its memref must have a stride of 1}}
  %0 = affine.vector_load %m[0] : memref<4xf32, strided<[2]>>, vector<2xf32>
  return %0 : vector<2xf32>
}
