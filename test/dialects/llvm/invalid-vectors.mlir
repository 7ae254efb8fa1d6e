// RUN: toy-opt %s --split-input-file --verify-diagnostics

llvm.func @f(%p: !llvm.ptr, %m: vector<[4]xi1>) {
  // expected-error @+1 {{'mask' has an i1 for each lane}}
  %0 = llvm.intr.masked.load %p, %m {alignment = 4 : i32} : (!llvm.ptr, vector<[4]xi1>) -> vector<4xf32>
  llvm.return
}

// -----
llvm.func @f(%p: !llvm.ptr, %m: vector<4xi1>) {
  // expected-error @+1 {{'pass_thru' has the type of the result}}
  %0 = llvm.intr.masked.load %p, %m, %m {alignment = 4 : i32} : (!llvm.ptr, vector<4xi1>, vector<4xi1>) -> vector<4xf32>
  llvm.return
}

// -----
llvm.func @f(%p: !llvm.ptr, %m: vector<4xi1>) {
  // expected-error @+1 {{alignment attribute is not a power of 2}}
  llvm.intr.masked.store %m, %p, %m {alignment = 3 : i32} : vector<4xi1>, vector<4xi1> into !llvm.ptr
  llvm.return
}

// -----
llvm.func @f(%p: vector<2x!llvm.ptr>, %m: vector<4xi1>) {
  // expected-error @+1 {{needs as many lanes in 'ptrs' as in 'res'}}
  %0 = llvm.intr.masked.gather %p, %m {alignment = 4 : i32} : (vector<2x!llvm.ptr>, vector<4xi1>) -> vector<4xf32>
  llvm.return
}

// -----
llvm.func @f(%p: !llvm.ptr, %i: vector<4xi32>) {
  // expected-error @+1 {{must give one address, or one for each lane}}
  %0 = llvm.getelementptr %p[%i] : (!llvm.ptr, vector<4xi32>) -> !llvm.ptr, f32
  llvm.return
}

// -----
llvm.func @f(%v: vector<4xf32>) {
  // expected-error @+1 {{the result has the type of a lane}}
  %0 = llvm.intr.vector.reduce.fmax(%v) : (vector<4xf32>) -> vector<4xf32>
  llvm.return
}

// -----
llvm.func @f() {
  // expected-error @+1 {{needs lanes of at least 8 bits}}
  %0 = llvm.intr.stepvector : vector<4xi1>
  llvm.return
}

// -----
llvm.func @f(%v: vector<4xf32>) {
  // expected-error @+1 {{a scalable vector cannot be part of a fixed-length one}}
  %0 = llvm.intr.vector.extract %v[0] : vector<[4]xf32> from vector<4xf32>
  llvm.return
}

// -----
llvm.func @f(%v: vector<4xf32>) {
  // expected-error @+1 {{needs a position that is a multiple of 2}}
  %0 = llvm.intr.vector.extract %v[1] : vector<2xf32> from vector<4xf32>
  llvm.return
}

// -----
llvm.func @f(%v: vector<4xf32>) {
  // expected-error @+1 {{reaches past the end of the vector}}
  %0 = llvm.intr.vector.insert %v, %v[4] : vector<4xf32> into vector<4xf32>
  llvm.return
}

// -----
llvm.func @f(%v: vector<8192xf32>) {
  // expected-error @+1 {{vectors are not bigger than 2^17 bits}}
  %0 = llvm.intr.vector.extract %v[0] : vector<4xf32> from vector<8192xf32>
  llvm.return
}

// -----
llvm.func @f(%v: vector<[4]xf32>) {
  // expected-error @+1 {{result has twice as many elements as 'vec1'}}
  %0 = "llvm.intr.vector.interleave2"(%v, %v) : (vector<[4]xf32>, vector<[4]xf32>) -> vector<8xf32>
  llvm.return
}

// -----
llvm.func @f(%v: vector<3xi8>) {
  // expected-error @+1 {{two vectors of half the length}}
  %0 = "llvm.intr.vector.deinterleave2"(%v) : (vector<3xi8>) -> !llvm.struct<(vector<1xi8>, vector<1xi8>)>
  llvm.return
}

// -----
llvm.func @f(%v: vector<4xf32>) {
  // expected-error @+1 {{lanes in 'matrix'}}
  %0 = llvm.intr.matrix.transpose %v {columns = 2 : i32, rows = 3 : i32} : vector<4xf32> into vector<4xf32>
  llvm.return
}

// -----
llvm.func @f(%v: vector<4xf32>, %m: vector<4xi1>, %n: i32) {
  // expected-error @+1 {{must be narrower than the input type}}
  %0 = "llvm.intr.vp.fptrunc"(%v, %m, %n) : (vector<4xf32>, vector<4xi1>, i32) -> vector<4xf64>
  llvm.return
}

// -----
llvm.func @f(%v: vector<[4]xf32>) {
  // expected-error @+1 {{the same number of bits}}
  %0 = llvm.bitcast %v : vector<[4]xf32> to vector<4xi32>
  llvm.return
}

// -----
// expected-error @+1 {{needs integers of 32 bits in 'vscale_range'}}
llvm.func @f() attributes {vscale_range = #llvm.vscale_range<minRange = 1, maxRange = 4294967296>}
