// RUN: toy-opt %s --split-input-file --verify-diagnostics --lower-to-emitc

func.func @f(%x: f32) -> f32 {
  // expected-error @+1 {{failed to legalize operation 'vector.broadcast': a vector that is scalable, or has more than 4096 elements, cannot be taken apart}}
  %0 = vector.broadcast %x : f32 to vector<[4]xf32>
  %1 = vector.reduction <add>, %0 : vector<[4]xf32> into f32
  return %1 : f32
}

// -----

func.func @f(%v: vector<3xi16>) -> vector<2xi24> {
  // expected-error @+1 {{failed to legalize operation 'vector.bitcast': neither width divides the other}}
  %0 = vector.bitcast %v : vector<3xi16> to vector<2xi24>
  return %0 : vector<2xi24>
}

// -----

func.func @f(%m: memref<2xvector<4xf32>>, %i: index) -> vector<4xf32> {
  // expected-error @+1 {{failed to legalize operation 'vector.load': its memref cannot be accessed one element at a time}}
  %0 = vector.load %m[%i] : memref<2xvector<4xf32>>, vector<4xf32>
  return %0 : vector<4xf32>
}
