// RUN: toy-opt %s --split-input-file --verify-diagnostics

func.func @f(%a: vector<4xf32>, %x: f32) {
  // expected-error @+1 {{expected an indexing map for each vector operand}}
  %0 = vector.contract {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["reduction"]} %a, %a, %x : vector<4xf32>, vector<4xf32> into f32
  return
}

// -----

func.func @f(%a: vector<4xf32>, %x: f32) {
  // expected-error @+1 {{expected indexing map 0 to have no symbols}}
  %0 = vector.contract {indexing_maps = [affine_map<(i)[s] -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> ()>],
      iterator_types = ["reduction"]} %a, %a, %x : vector<4xf32>, vector<4xf32> into f32
  return
}

// -----

func.func @f(%a: vector<4xf32>, %x: f32) {
  // expected-error @+1 {{expected indexing map 0 to have 2 number of inputs}}
  %0 = vector.contract {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> ()>],
      iterator_types = ["reduction", "reduction"]} %a, %a, %x : vector<4xf32>, vector<4xf32> into f32
  return
}

// -----

func.func @f(%a: vector<4xf32>, %x: f32) {
  // expected-error @+1 {{expected indexing map 0 to have 1 number of outputs}}
  %0 = vector.contract {indexing_maps = [affine_map<(i) -> ()>, affine_map<(i) -> (i)>, affine_map<(i) -> ()>],
      iterator_types = ["reduction"]} %a, %a, %x : vector<4xf32>, vector<4xf32> into f32
  return
}

// -----

func.func @f(%a: vector<4xf32>, %x: f32) {
  // expected-error @+1 {{expected indexing map 0 to be a projected permutation of its inputs}}
  %0 = vector.contract {indexing_maps = [affine_map<(i) -> (i + 1)>, affine_map<(i) -> (i)>, affine_map<(i) -> ()>],
      iterator_types = ["reduction"]} %a, %a, %x : vector<4xf32>, vector<4xf32> into f32
  return
}

// -----

func.func @f(%a: vector<4xf32>, %x: f32) {
  // expected-error @+1 {{expected all dimensions to be either a LHS or a RHS dimension}}
  %0 = vector.contract {indexing_maps = [affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> ()>],
      iterator_types = ["reduction", "reduction"]} %a, %a, %x : vector<4xf32>, vector<4xf32> into f32
  return
}

// -----

func.func @f(%a: vector<4xf32>, %x: f32) {
  // expected-error @+1 {{invalid accumulator/result vector shape}}
  %0 = vector.contract {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["reduction"]} %a, %a, %a : vector<4xf32>, vector<4xf32> into vector<4xf32>
  return
}

// -----

func.func @f(%a: vector<4xf32>, %x: f32) {
  // expected-error @+1 {{expected at least one contracting dimension pair}}
  %0 = vector.contract {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> ()>],
      iterator_types = ["parallel"]} %a, %a, %x : vector<4xf32>, vector<4xf32> into f32
  return
}

// -----

func.func @f(%a: vector<4xf32>, %x: f32) {
  // expected-error @+1 {{unexpected iterator_type (sideways)}}
  %0 = vector.contract {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> ()>],
      iterator_types = ["sideways"]} %a, %a, %x : vector<4xf32>, vector<4xf32> into f32
  return
}

// -----

func.func @f(%a: vector<4xf32>, %x: f32) {
  // expected-error @+1 {{requires two types}}
  %0 = vector.contract {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> ()>],
      iterator_types = ["reduction"]} %a, %a, %x : vector<4xf32> into f32
  return
}

// -----

func.func @f(%a: vector<4xf32>, %b: vector<5xf32>, %x: f32) {
  // expected-error @+1 {{invalid contracting dimension map}}
  %0 = vector.contract {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> ()>],
      iterator_types = ["reduction"]} %a, %b, %x : vector<4xf32>, vector<5xf32> into f32
  return
}

// -----

func.func @f(%a: vector<4xui8>, %x: ui8) {
  // expected-error @+1 {{only supports signless integer types}}
  %0 = vector.contract {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> ()>],
      iterator_types = ["reduction"]} %a, %a, %x : vector<4xui8>, vector<4xui8> into ui8
  return
}

// -----

func.func @f(%a: vector<4xf32>, %x: f32) {
  // expected-error @+1 {{expected 'iterator_types' array attribute}}
  %0 = vector.contract {} %a, %a, %x : vector<4xf32>, vector<4xf32> into f32
  return
}

// -----

func.func @f(%a: vector<4xf32>, %x: f32) {
  // expected-error @+1 {{invalid kind of attribute specified}}
  %0 = vector.contract [] %a, %a, %x : vector<4xf32>, vector<4xf32> into f32
  return
}

// -----

func.func @f(%m: memref<?x?xf32>, %i: index, %x: f32) {
  // expected-error @+1 {{requires two types}}
  %0 = vector.transfer_read %m[%i, %i], %x : memref<?x?xf32>
  return
}

// -----

func.func @f(%m: memref<?x?xf32>, %i: index, %x: f32) {
  // expected-error @+1 {{requires memref or ranked tensor type}}
  %0 = vector.transfer_read %m[%i, %i], %x : vector<4xf32>, vector<4xf32>
  return
}

// -----

func.func @f(%m: memref<?x?xf32>, %i: index, %x: f32) {
  // expected-error @+1 {{requires vector type}}
  %0 = vector.transfer_read %m[%i, %i], %x : memref<?x?xf32>, f32
  return
}

// -----

func.func @f(%m: memref<?x?xf32>, %i: index, %x: f32) {
  // expected-error @+1 {{expected a custom permutation_map when rank(source) != rank(destination)}}
  %0 = vector.transfer_read %m[%i, %i], %x : memref<?x?xf32>, vector<1x1x4xf32>
  return
}

// -----

func.func @f(%m: memref<?x?xf32>, %i: index, %x: f32) {
  // expected-error @+1 {{requires the bitwidth of the minor 1-D vector to be an integral multiple of the bitwidth of the source element type}}
  %0 = vector.transfer_read %m[%i, %i], %x : memref<?x?xf32>, vector<3xi8>
  return
}

// -----

func.func @f(%m: memref<?x?xf32>, %i: index, %x: f32) {
  // expected-error @+1 {{expects the in_bounds attr of same rank as permutation_map results: affine_map<(d0, d1) -> (d1)> vs inBounds of size: 2}}
  %0 = vector.transfer_read %m[%i, %i], %x {in_bounds = [true, true]} : memref<?x?xf32>, vector<4xf32>
  return
}

// -----

func.func @f(%m: memref<?x?xf32>, %i: index, %x: f32) {
  // expected-error @+1 {{requires a permutation_map with result dims of the same rank as the vector type}}
  %0 = vector.transfer_read %m[%i, %i], %x {permutation_map = affine_map<(i, j) -> (i, j)>} : memref<?x?xf32>, vector<4xf32>
  return
}

// -----

func.func @f(%m: memref<?x?xf32>, %i: index, %x: f32) {
  // expected-error @+1 {{requires permutation_map without symbols}}
  %0 = vector.transfer_read %m[%i, %i], %x {permutation_map = affine_map<(i, j)[s] -> (i)>} : memref<?x?xf32>, vector<4xf32>
  return
}

// -----

func.func @f(%m: memref<?x?xf32>, %i: index, %x: f32) {
  // expected-error @+1 {{requires a permutation_map with input dims of the same rank as the source type}}
  %0 = vector.transfer_read %m[%i, %i], %x {permutation_map = affine_map<(i) -> (i)>} : memref<?x?xf32>, vector<4xf32>
  return
}

// -----

func.func @f(%m: memref<?x?xf32>, %i: index, %x: f32) {
  // expected-error @+1 {{requires a projected permutation_map (at most one dim or the zero constant can appear in each result)}}
  %0 = vector.transfer_read %m[%i, %i], %x {permutation_map = affine_map<(i, j) -> (i + j)>} : memref<?x?xf32>, vector<4xf32>
  return
}

// -----

func.func @f(%m: memref<?x?xf32>, %i: index, %x: f32) {
  // expected-error @+1 {{requires a permutation_map that is a permutation (found one dim used more than once)}}
  %0 = vector.transfer_read %m[%i, %i], %x {permutation_map = affine_map<(i, j) -> (i, i)>} : memref<?x?xf32>, vector<4x4xf32>
  return
}

// -----

func.func @f(%m: memref<?xf32>, %x: f32) {
  // expected-error @+1 {{requires 1 indices}}
  %0 = vector.transfer_read %m[], %x : memref<?xf32>, vector<4xf32>
  return
}

// -----

func.func @f(%m: memref<?xf32>, %i: index, %v: vector<4xf32>) {
  // expected-error @+1 {{should not have broadcast dimensions}}
  vector.transfer_write %v, %m[%i] {permutation_map = affine_map<(i) -> (0)>} : vector<4xf32>, memref<?xf32>
  return
}

// -----

func.func @f(%m: memref<?xvector<2x4xf32>>, %i: index, %v: vector<4xf32>) {
  // expected-error @+1 {{requires source vector element and vector result ranks to match.}}
  vector.transfer_write %v, %m[%i] {permutation_map = affine_map<(i) -> (i)>} : vector<4xf32>, memref<?xvector<2x4xf32>>
  return
}

// -----

func.func @f(%m: memref<?xvector<4xf32>>, %i: index, %v: vector<2x4xf32>, %mask: vector<2xi1>) {
  // expected-error @+1 {{does not support masks with vector element type}}
  vector.transfer_write %v, %m[%i], %mask : vector<2x4xf32>, memref<?xvector<4xf32>>
  return
}

// -----

func.func @f(%m: memref<*xf32>, %i: index, %x: f32) {
  // expected-error @+1 {{requires source to be a memref or ranked tensor type}}
  %0 = "vector.transfer_read"(%m, %i, %x) <{in_bounds = [true], operandSegmentSizes = array<i32: 1, 1, 1, 0>,
      permutation_map = affine_map<(i) -> (i)>}> : (memref<*xf32>, index, f32) -> vector<4xf32>
  return
}

// -----

func.func @f(%m: memref<?xf32>, %i: index) {
  // expected-error @+1 {{requires formal padding and source of the same elemental type}}
  %0 = "vector.transfer_read"(%m, %i, %i) <{in_bounds = [true], operandSegmentSizes = array<i32: 1, 1, 1, 0>,
      permutation_map = affine_map<(i) -> (i)>}> : (memref<?xf32>, index, index) -> vector<4xf32>
  return
}

// -----

func.func @f(%m: memref<?xf32>, %i: index, %x: f32, %mask: vector<5xi1>) {
  // expected-error @+1 {{inferred mask type ('vector<4xi1>') and mask operand type ('vector<5xi1>') don't match}}
  %0 = "vector.transfer_read"(%m, %i, %x, %mask) <{in_bounds = [true], operandSegmentSizes = array<i32: 1, 1, 1, 1>,
      permutation_map = affine_map<(i) -> (i)>}> : (memref<?xf32>, index, f32, vector<5xi1>) -> vector<4xf32>
  return
}

// -----

func.func @f(%t: tensor<4xf32>) {
  // expected-error @+1 {{source type is not a vector}}
  %0 = vector.broadcast %t : tensor<4xf32> to vector<4xf32>
  return
}

// -----

func.func @f(%v: vector<1x4xf32>) {
  // expected-error @+1 {{source rank higher than destination rank}}
  %0 = vector.broadcast %v : vector<1x4xf32> to vector<4xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>) {
  // expected-error @+1 {{dimension mismatch (4 vs. [4])}}
  %0 = vector.broadcast %v : vector<4xf32> to vector<[4]xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>) {
  // expected-error @+1 {{has different source and result element types}}
  %0 = vector.shape_cast %v : vector<4xf32> to vector<4xi32>
  return
}

// -----

func.func @f(%v: vector<4xf32>) {
  // expected-error @+1 {{has different number of elements at source (4) and result (18446744073709551620)}}
  %0 = vector.shape_cast %v : vector<4xf32> to vector<4611686018427387905x4xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>) {
  // expected-error @+1 {{has different number of scalable dims at source (0) and result (1)}}
  %0 = vector.shape_cast %v : vector<4xf32> to vector<[4]xf32>
  return
}

// -----

func.func @f(%v: vector<2x4xf32>) {
  // expected-error @+1 {{dimension size mismatch at: 0}}
  %0 = vector.bitcast %v : vector<2x4xf32> to vector<4x2xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>) {
  // expected-error @+1 {{source/result bitwidth of the minor 1-D vectors must be equal}}
  %0 = vector.bitcast %v : vector<4xf32> to vector<4xf16>
  return
}

// -----

func.func @f(%v: vector<4xf32>) {
  // expected-error @+1 {{vector result rank mismatch: 2}}
  %0 = vector.transpose %v, [0] : vector<4xf32> to vector<4x1xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>) {
  // expected-error @+1 {{transposition length mismatch: 0}}
  %0 = vector.transpose %v, [] : vector<4xf32> to vector<4xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>) {
  // expected-error @+1 {{transposition index out of range: -1}}
  %0 = vector.transpose %v, [-1] : vector<4xf32> to vector<4xf32>
  return
}

// -----

func.func @f(%v: vector<4x4xf32>) {
  // expected-error @+1 {{duplicate position index: 0}}
  %0 = vector.transpose %v, [0, 0] : vector<4x4xf32> to vector<4x4xf32>
  return
}

// -----

func.func @f(%v: vector<2x4xf32>) {
  // expected-error @+1 {{dimension size mismatch at: 1}}
  %0 = vector.transpose %v, [1, 0] : vector<2x4xf32> to vector<2x4xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>) {
  // expected-error @+1 {{mismatch between dynamic and static positions (kDynamic marker but no corresponding dynamic position)}}
  %0 = vector.extract %v[-9223372036854775808] : f32 from vector<4xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>) {
  // expected-error @+1 {{expected position attribute of rank no greater than vector rank}}
  %0 = vector.extract %v[0, 0] : f32 from vector<4xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>) {
  // expected-error @+1 {{expected position attribute #1 to be a non-negative integer smaller than the corresponding vector dimension or poison (-1)}}
  %0 = vector.extract %v[4] : f32 from vector<4xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>) {
  // expected-error @+1 {{expected a scalar instead of a 0-d vector as the result type}}
  %0 = vector.extract %v[0] : vector<f32> from vector<4xf32>
  return
}

// -----

func.func @f(%v: vector<2x4xf32>) {
  // expected-error @+1 {{inferred type(s) 'vector<4xf32>' are incompatible with return type(s) of operation 'f32'}}
  %0 = vector.extract %v[0] : f32 from vector<2x4xf32>
  return
}

// -----

func.func @f(%p: vector<f32>, %v: vector<4xf32>) {
  // expected-error @+1 {{expected a scalar instead of a 0-d vector as the source operand}}
  %0 = vector.insert %p, %v [0] : vector<f32> into vector<4xf32>
  return
}

// -----

func.func @f(%x: f32, %v: vector<2x4xf32>) {
  // expected-error @+1 {{expected position attribute rank to match the dest vector rank}}
  %0 = vector.insert %x, %v [0] : f32 into vector<2x4xf32>
  return
}

// -----

func.func @f(%p: vector<3xf32>, %v: vector<2x4xf32>) {
  // expected-error @+1 {{expected a source of type 'vector<4xf32>'}}
  %0 = vector.insert %p, %v [0] : vector<3xf32> into vector<2x4xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>) {
  // expected-error @+1 {{expected offsets, sizes and strides attributes of same size}}
  %0 = vector.extract_strided_slice %v {offsets = [0], sizes = [], strides = [1]} : vector<4xf32> to vector<2xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>) {
  // expected-error @+1 {{expected offsets attribute of rank no greater than vector rank}}
  %0 = vector.extract_strided_slice %v {offsets = [0, 0], sizes = [1, 1], strides = [1, 1]} : vector<4xf32> to vector<2xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>) {
  // expected-error @+1 {{expected offsets dimension 0 to be confined to [0, 4)}}
  %0 = vector.extract_strided_slice %v {offsets = [4], sizes = [2], strides = [1]} : vector<4xf32> to vector<2xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>) {
  // expected-error @+1 {{expected sizes dimension 0 to be confined to [1, 5)}}
  %0 = vector.extract_strided_slice %v {offsets = [0], sizes = [0], strides = [1]} : vector<4xf32> to vector<2xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>) {
  // expected-error @+1 {{expected sum(offsets, sizes) dimension 0 to be confined to [1, 5)}}
  %0 = vector.extract_strided_slice %v {offsets = [3], sizes = [2], strides = [1]} : vector<4xf32> to vector<2xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>) {
  // expected-error @+1 {{expected strides to be confined to [1, 2)}}
  %0 = vector.extract_strided_slice %v {offsets = [0], sizes = [2], strides = [2]} : vector<4xf32> to vector<2xf32>
  return
}

// -----

func.func @f(%v: vector<[4]xf32>) {
  // expected-error @+1 {{expected size at idx=0 to match the corresponding base size from the input vector (2 vs 4)}}
  %0 = vector.extract_strided_slice %v {offsets = [0], sizes = [2], strides = [1]} : vector<[4]xf32> to vector<[2]xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>) {
  // expected-error @+1 {{expected result type to be 'vector<2xf32>'}}
  %0 = vector.extract_strided_slice %v {offsets = [0], sizes = [2], strides = [1]} : vector<4xf32> to vector<3xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>) {
  // expected-error @+1 {{expected offsets of same size as destination vector rank}}
  %0 = vector.insert_strided_slice %v, %v {offsets = [], strides = [1]} : vector<4xf32> into vector<4xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>) {
  // expected-error @+1 {{expected strides of same size as source vector rank}}
  %0 = vector.insert_strided_slice %v, %v {offsets = [0], strides = []} : vector<4xf32> into vector<4xf32>
  return
}

// -----

func.func @f(%p: vector<1x4xf32>, %v: vector<4xf32>) {
  // expected-error @+1 {{expected source rank to be no greater than destination rank}}
  %0 = vector.insert_strided_slice %p, %v {offsets = [0], strides = [1, 1]} : vector<1x4xf32> into vector<4xf32>
  return
}

// -----

func.func @f(%p: vector<[2]xf32>, %v: vector<4xf32>) {
  // expected-error @+1 {{mismatching scalable flags (at source vector idx=0)}}
  %0 = vector.insert_strided_slice %p, %v {offsets = [0], strides = [1]} : vector<[2]xf32> into vector<4xf32>
  return
}

// -----

func.func @f(%p: vector<[2]xf32>, %v: vector<[4]xf32>) {
  // expected-error @+1 {{expected size at idx=0 to match the corresponding base size from the input vector (2 vs 4)}}
  %0 = vector.insert_strided_slice %p, %v {offsets = [0], strides = [1]} : vector<[2]xf32> into vector<[4]xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>) {
  // expected-error @+1 {{invalid mask length}}
  %0 = vector.shuffle %v, %v [] : vector<4xf32>, vector<4xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>, %w: vector<f32>) {
  // expected-error @+1 {{rank mismatch}}
  %0 = vector.shuffle %v, %w [0] : vector<4xf32>, vector<f32>
  return
}

// -----

func.func @f(%v: vector<1x4xf32>, %w: vector<1x3xf32>) {
  // expected-error @+1 {{dimension mismatch}}
  %0 = vector.shuffle %v, %w [0] : vector<1x4xf32>, vector<1x3xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>) {
  // expected-error @+1 {{mask index #2 out of range}}
  %0 = vector.shuffle %v, %v [0, 8] : vector<4xf32>, vector<4xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>) {
  // expected-error @+1 {{failed to verify that type of 'result' is double the width of the inputs}}
  %0 = vector.interleave %v, %v : vector<4xf32> -> vector<4xf32>
  return
}

// -----

func.func @f(%v: vector<3xf32>) {
  // expected-error @+1 {{failed to verify that the trailing dimension of the results is half the width of source trailing dimension}}
  %0:2 = vector.deinterleave %v : vector<3xf32> -> vector<1xf32>
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @+1 {{has 1 operands for the 2 elements of its result}}
  %0 = "vector.from_elements"(%x) : (f32) -> vector<2xf32>
  return
}

// -----

func.func @f(%v: vector<4611686018427387904xf32>) {
  // expected-error @+1 {{needs a vector with a fixed number of elements, at most 1048576}}
  %0 = vector.to_elements %v : vector<4611686018427387904xf32>
  return
}

// -----

func.func @f(%v: vector<[8]xf32>) {
  // expected-error @+1 {{failed to verify that position is a multiple of the result length.}}
  %0 = vector.scalable.extract %v[1] : vector<4xf32> from vector<[8]xf32>
  return
}

// -----

func.func @f(%p: vector<4xf32>, %v: vector<[8]xf32>) {
  // expected-error @+1 {{failed to verify that position is a multiple of the source length.}}
  %0 = vector.scalable.insert %p, %v[-4] : vector<4xf32> into vector<[8]xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>) {
  // expected-error @+1 {{unsupported reduction type 'f32' for kind 'xor'}}
  %0 = vector.reduction <xor>, %v : vector<4xf32> into f32
  return
}

// -----

func.func @f(%v: vector<2x4xf32>) {
  // expected-error @+1 {{unsupported reduction rank: 2}}
  %0 = vector.reduction <add>, %v : vector<2x4xf32> into f32
  return
}

// -----

func.func @f(%v: vector<4xf32>) {
  // expected-error @+1 {{expected a scalar result}}
  %0 = vector.reduction <add>, %v : vector<4xf32> into vector<1xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>, %x: f32) {
  // expected-error @+1 {{expected distinct reduction dimensions of the source}}
  %0 = vector.multi_reduction <add>, %v, %x [0, 0] : vector<4xf32> to f32
  return
}

// -----

func.func @f(%v: vector<2x4xf32>, %x: f32) {
  // expected-error @+1 {{destination type 'f32' is incompatible with source type 'vector<2x4xf32>'}}
  %0 = vector.multi_reduction <add>, %v, %x [0] : vector<2x4xf32> to f32
  return
}

// -----

func.func @f(%v: vector<4xf32>, %x: vector<f32>) {
  // expected-error @+1 {{reduction dimension 1 has to be less than 1}}
  %0:2 = vector.scan <add>, %v, %x {inclusive = true, reduction_dim = 1} : vector<4xf32>, vector<f32>
  return
}

// -----

func.func @f(%v: vector<4xf32>) {
  // expected-error @+1 {{initial value rank 1 has to be equal to 0}}
  %0:2 = vector.scan <add>, %v, %v {inclusive = true, reduction_dim = 0} : vector<4xf32>, vector<4xf32>
  return
}

// -----

func.func @f(%v: vector<2x4xf32>, %x: vector<2xf32>) {
  // expected-error @+1 {{incompatible input/initial value shapes}}
  %0:2 = vector.scan <add>, %v, %x {inclusive = true, reduction_dim = 0} : vector<2x4xf32>, vector<2xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>) {
  // expected-error @+1 {{expected 2 or 3 operands, of which the first is a vector}}
  %0 = vector.outerproduct %v : vector<4xf32>, vector<4xf32>
  return
}

// -----

func.func @f(%v: vector<2x4xf32>, %x: f32) {
  // expected-error @+1 {{expected 1-d vector for operand #1}}
  %0 = vector.outerproduct %v, %x : vector<2x4xf32>, f32
  return
}

// -----

func.func @f(%v: vector<4xf32>, %w: vector<2x4xf32>) {
  // expected-error @+1 {{expected 1-d vector for operand #2}}
  %0 = vector.outerproduct %v, %w : vector<4xf32>, vector<2x4xf32>
  return
}

// -----

func.func @f(%v: vector<[4]xf32>, %w: vector<4xf32>) {
  // expected-error @+1 {{expected either both or only #2 operand dim to be scalable}}
  %0 = vector.outerproduct %v, %w : vector<[4]xf32>, vector<4xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>) {
  // expected-error @+1 {{expected result type to be 'vector<4x4xf32>'}}
  %0 = "vector.outerproduct"(%v, %v) : (vector<4xf32>, vector<4xf32>) -> vector<4xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>) {
  // expected-error @+1 {{expected operand #3 of same type as result type}}
  %0 = "vector.outerproduct"(%v, %v, %v) : (vector<4xf32>, vector<4xf32>, vector<4xf32>) -> vector<4x4xf32>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{array attr must have length 1 for 0-D vectors}}
  %0 = vector.constant_mask [] : vector<i1>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{mask dim size must be either 0 or 1 for 0-D vectors}}
  %0 = vector.constant_mask [2] : vector<i1>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{must specify array attr of size equal vector result rank}}
  %0 = vector.constant_mask [2] : vector<4x4xi1>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{array attr of size out of bounds of vector result dimension size}}
  %0 = vector.constant_mask [5] : vector<4xi1>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{only supports 'none set' or 'all set' scalable dimensions}}
  %0 = vector.constant_mask [2] : vector<[4]xi1>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{expected all mask dim sizes to be zeros, as a result of conjunction with zero mask dim}}
  %0 = vector.constant_mask [2, 0] : vector<4x4xi1>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{must specify exactly one operand for 0-D create_mask}}
  %0 = vector.create_mask : vector<i1>
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @+1 {{must specify an operand for each result vector dimension}}
  %0 = vector.create_mask %n : vector<4x4xi1>
  return
}

// -----

func.func @f(%mask: vector<i1>) {
  // expected-error @+1 {{operand #0 must be vector of 1-bit signless integer values, but got 'vector<i1>'}}
  vector.mask %mask { } : vector<i1>
  return
}

// -----

func.func @f(%mask: vector<4xi1>) {
  // expected-error @+1 {{region #0 ('maskRegion') failed to verify constraint: region with 1 blocks}}
  "vector.mask"(%mask) ({}) : (vector<4xi1>) -> ()
  return
}

// -----

func.func @f(%mask: vector<4xi1>) {
  // expected-error @+1 {{expects only one operation to mask}}
  vector.mask %mask { %0 = vector.vscale %1 = vector.vscale vector.yield } : vector<4xi1>
  return
}

// -----

func.func @f(%mask: vector<4xi1>) {
  // expected-error @+1 {{expects a MaskableOpInterface within the mask region}}
  %0 = vector.mask %mask { vector.vscale } : vector<4xi1> -> index
  return
}

// -----

func.func @f(%mask: vector<4xi1>, %v: vector<4xf32>, %x: f32) {
  // expected-error @+1 {{expects all the results from the MaskableOpInterface to match all the values returned by the terminator}}
  %0 = vector.mask %mask { %1 = vector.reduction <add>, %v : vector<4xf32> into f32 vector.yield %x : f32 } : vector<4xi1> -> f32
  return
}

// -----

func.func @f(%mask: vector<5xi1>, %v: vector<4xf32>) {
  // expected-error @+1 {{expects a 'vector<4xi1>' mask for the maskable operation}}
  %0 = vector.mask %mask { vector.reduction <add>, %v : vector<4xf32> into f32 } : vector<5xi1> -> f32
  return
}

// -----

func.func @f(%mask: vector<4xi1>, %v: vector<4xf32>, %x: f32) {
  // expected-error @+1 {{doesn't expect a passthru argument for this maskable operation}}
  %0 = vector.mask %mask, %x { vector.reduction <add>, %v : vector<4xf32> into f32 } : vector<4xi1> -> f32
  return
}

// -----

func.func @f(%mask: vector<4xi1>, %m: memref<?xf32>, %i: index, %x: f32) {
  // expected-error @+1 {{expects passthru type to match result type}}
  %0 = "vector.mask"(%mask, %x) ({
    %1 = vector.transfer_read %m[%i], %x : memref<?xf32>, vector<4xf32>
    vector.yield %1 : vector<4xf32>
  }) : (vector<4xi1>, f32) -> vector<4xf32>
  return
}

// -----

func.func @f(%m: memref<?xf32, strided<[2]>>, %i: index) {
  // expected-error @+1 {{most minor memref dim must have unit stride}}
  %0 = vector.load %m[%i] : memref<?xf32, strided<[2]>>, vector<4xf32>
  return
}

// -----

func.func @f(%m: memref<f32>) {
  // expected-error @+1 {{memref has lower rank than the result vector}}
  %0 = vector.load %m[] : memref<f32>, vector<4xf32>
  return
}

// -----

func.func @f(%m: memref<?xvector<2xf32>>, %i: index) {
  // expected-error @+1 {{base memref and result vector types should match}}
  %0 = vector.load %m[%i] : memref<?xvector<2xf32>>, vector<4xf32>
  return
}

// -----

func.func @f(%m: memref<?xi32>, %i: index, %v: vector<4xf32>) {
  // expected-error @+1 {{base and valueToStore element type should match}}
  vector.store %v, %m[%i] : memref<?xi32>, vector<4xf32>
  return
}

// -----

func.func @f(%m: memref<?xf32>) {
  // expected-error @+1 {{requires 1 indices}}
  %0 = vector.load %m[] : memref<?xf32>, vector<4xf32>
  return
}

// -----

func.func @f(%m: memref<?xf32>, %i: index) {
  // expected-error @+1 {{'vector.load' op attribute 'alignment' failed to satisfy constraint: 64-bit signless integer attribute whose value is positive and whose value is a power of two > 0}}
  %0 = vector.load %m[%i] {alignment = 3} : memref<?xf32>, vector<4xf32>
  return
}

// -----

func.func @f(%m: memref<?xf32>, %i: index, %v: vector<4xf32>, %mask: vector<5xi1>) {
  // expected-error @+1 {{expected valueToStore dim to match mask dim}}
  vector.maskedstore %m[%i], %mask, %v : memref<?xf32>, vector<5xi1>, vector<4xf32>
  return
}

// -----

func.func @f(%m: memref<?xf32>, %i: index, %v: vector<5xf32>, %mask: vector<4xi1>) {
  // expected-error @+1 {{expected pass_thru of same type as result type}}
  %0 = vector.expandload %m[%i], %mask, %v : memref<?xf32>, vector<4xi1>, vector<5xf32> into vector<4xf32>
  return
}

// -----

func.func @f(%t: tensor<?xf32>, %i: index, %p: vector<4xi32>, %v: vector<4xf32>, %mask: vector<4xi1>) {
  // expected-error @+1 {{expected a result of the base's type if and only if that is a tensor}}
  vector.scatter %t[%i] [%p], %mask, %v : tensor<?xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32>
  return
}

// -----

func.func @f(%m: memref<4xf32, strided<[2]>>) {
  // expected-error @+1 {{expects operand to be a memref with identity layout}}
  %0 = vector.type_cast %m : memref<4xf32, strided<[2]>> to memref<vector<4xf32>>
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @+1 {{expects result to be a memref with identity layout}}
  %0 = vector.type_cast %m : memref<4xf32> to memref<vector<4xf32>, strided<[], offset: 1>>
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @+1 {{expects result in same memory space}}
  %0 = vector.type_cast %m : memref<4xf32> to memref<vector<4xf32>, 1>
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @+1 {{expects result and operand with same underlying scalar type: 'memref<vector<4xi32>>'}}
  %0 = vector.type_cast %m : memref<4xf32> to memref<vector<4xi32>>
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @+1 {{expects concatenated result and operand shapes to be equal: 'memref<vector<5xf32>>'}}
  %0 = vector.type_cast %m : memref<4xf32> to memref<vector<5xf32>>
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @+1 {{failed to verify that `source` or `punctuation` are not set when printing strings}}
  vector.print %x : f32 str "both"
  return
}

// -----

func.func @f(%mask: vector<4xi1>, %v: vector<4xf32>) {
  // expected-error @+1 {{'vector.mask' op expects number of results to match mask region yielded values}}
  vector.mask %mask {
    vector.yield %v : vector<4xf32>
  } : vector<4xi1>
  return
}

// -----

func.func @f(%mask: vector<4xi1>, %v: vector<4xf32>) {
  // expected-error @+1 {{'vector.mask' op expects result type to match maskable operation result type}}
  %0 = vector.mask %mask {
    vector.yield %v : vector<4xf32>
  } : vector<4xi1> -> vector<4xi32>
  return
}

// -----

func.func @f(%v: vector<f32>) {
  // expected-error @+1 {{'vector.bitcast' op source/result bitwidth of the 0-D vector element types must be equal}}
  %0 = vector.bitcast %v : vector<f32> to vector<i8>
  return
}

// -----

func.func @f(%sv: vector<[4]xf32>) {
  // expected-error @+1 {{'vector.to_elements' op needs a vector with a fixed number of elements, at most 1048576}}
  %0:4 = vector.to_elements %sv : vector<[4]xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>) {
  // expected-error @+1 {{'vector.insert' op expected position attribute rank + source rank to match dest vector rank}}
  %0 = vector.insert %v, %v[0] : vector<4xf32> into vector<4xf32>
  return
}

// -----

func.func @f(%k: i32) {
  // expected-error @+1 {{'vector.from_elements' op failed to verify that shaped type 'dest' matches 'elements' element count and types}}
  %0 = "vector.from_elements"(%k) : (i32) -> vector<1xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>, %k: i32) {
  // expected-error @+1 {{'vector.reduction' op failed to verify that dest and acc have the same type}}
  %0 = "vector.reduction"(%v, %k) <{kind = #vector.kind<add>}> : (vector<4xf32>, i32) -> f32
  return
}

// -----

func.func @sum_in_a_buffer(%v: vector<4xf32>, %m: memref<f32>) {
  // expected-error @+1 {{unsupported contraction type}}
  %0 = vector.contract {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> ()>],
    iterator_types = ["reduction"]} %v, %v, %m : vector<4xf32>, vector<4xf32> into memref<f32>
  return
}
