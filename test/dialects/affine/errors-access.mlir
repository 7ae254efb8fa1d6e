// RUN: toy-opt %s --split-input-file --verify-diagnostics

func.func @f(%m: memref<4xf32>, %i: index) {
  // expected-error @+1 {{'affine.load' op failed to verify that result type must match element type of memref}}
  %0 = "affine.load"(%m, %i) <{map = affine_map<(d0) -> (d0)>}> : (memref<4xf32>, index) -> i32
  return
}

// -----

func.func @f(%k: i32, %m: memref<4xf32>, %i: index) {
  // expected-error @+1 {{'affine.store' op failed to verify that value to store must have the same type as memref element type}}
  "affine.store"(%k, %m, %i) <{map = affine_map<(d0) -> (d0)>}> : (i32, memref<4xf32>, index) -> ()
  return
}

// -----

func.func @f(%m: memref<4xf32>, %i: index) {
  // expected-error @+1 {{'affine.load' op affine map num results must equal memref rank}}
  %0 = affine.load %m[%i, %i] : memref<4xf32>
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @+1 {{'affine.load' op expects as many subscripts as affine map inputs}}
  %0 = "affine.load"(%m) <{map = affine_map<(d0) -> (d0)>}> : (memref<4xf32>) -> f32
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  affine.for %j = 0 to 4 {
    // expected-error @+1 {{'affine.load' op operand cannot be used as a symbol}}
    %0 = affine.load %m[symbol(%j)] : memref<4xf32>
  }
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  affine.for %j = 0 to 4 {
    %0 = arith.muli %j, %j : index
    // expected-error @+1 {{'affine.load' op operand cannot be used as a dimension id}}
    %1 = affine.load %m[%0] : memref<4xf32>
  }
  return
}

// -----

func.func @f(%m: memref<4xf32>, %i: index) {
  // expected-error @+1 {{expected '(' at start of SSA symbol}}
  %0 = affine.load %m[symbol %i] : memref<4xf32>
  return
}

// -----

func.func @f(%m: memref<4xf32>, %i: index) {
  // expected-error @+1 {{expected ')' at end of SSA symbol}}
  %0 = affine.load %m[symbol(%i] : memref<4xf32>
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @+1 {{expected ssa identifier}}
  %0 = affine.load %m[symbol(2)] : memref<4xf32>
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @+1 {{'affine.vector_load' op requires memref and vector types of the same elemental type}}
  %0 = affine.vector_load %m[0] : memref<4xf32>, vector<2xi32>
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @+1 {{'affine.prefetch' op affine.prefetch affine map num results must equal memref rank}}
  affine.prefetch %m[0, 0], read, locality<1>, data : memref<4xf32>
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @+1 {{custom op 'affine.prefetch' rw specifier has to be 'read' or 'write'}}
  affine.prefetch %m[0], look, locality<1>, data : memref<4xf32>
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @+1 {{'affine.prefetch' op too few operands}}
  "affine.prefetch"(%m) <{isDataCache = true, isWrite = false, localityHint = 1 : i32, map = affine_map<(d0) -> (d0)>}> : (memref<4xf32>) -> ()
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  affine.for %j = 0 to 4 {
    %0 = arith.muli %j, %j : index
    // expected-error @+1 {{'affine.prefetch' op index must be a valid dimension or symbol identifier}}
    affine.prefetch %m[%0], read, locality<1>, data : memref<4xf32>
  }
  return
}

// -----

func.func @f(%m: memref<4xf32>, %tag: memref<1xi32>, %n: index) {
  // expected-error @+1 {{custom op 'affine.dma_start' expected two stride related operands}}
  affine.dma_start %m[0], %m[2], %tag[0], %n, %n : memref<4xf32>, memref<4xf32>, memref<1xi32>
  return
}

// -----

func.func @f(%m: memref<4xf32>, %tag: memref<1xi32>, %n: index) {
  // expected-error @+1 {{custom op 'affine.dma_start' expected three types}}
  affine.dma_start %m[0], %m[2], %tag[0], %n : memref<4xf32>, memref<4xf32>
  return
}

// -----

func.func @f(%tag: memref<1xi32>, %n: index) {
  // expected-error @+1 {{custom op 'affine.dma_wait' expected one type}}
  affine.dma_wait %tag[0], %n : memref<1xi32>, index
  return
}

// -----

func.func @f(%t: tensor<4xf32>, %m: memref<4xf32>, %tag: memref<1xi32>, %n: index) {
  // expected-error @+1 {{'affine.dma_start' op expected DMA source to be of memref type}}
  affine.dma_start %t[0], %m[2], %tag[0], %n : tensor<4xf32>, memref<4xf32>, memref<1xi32>
  return
}

// -----

func.func @f(%m: memref<4xf32>, %t: tensor<4xf32>, %tag: memref<1xi32>, %n: index) {
  // expected-error @+1 {{'affine.dma_start' op expected DMA destination to be of memref type}}
  affine.dma_start %m[0], %t[2], %tag[0], %n : memref<4xf32>, tensor<4xf32>, memref<1xi32>
  return
}

// -----

func.func @f(%t: tensor<4xf32>, %n: index) {
  // expected-error @+1 {{'affine.dma_wait' op expected DMA tag to be of memref type}}
  affine.dma_wait %t[0], %n : tensor<4xf32>
  return
}

// -----

func.func @f(%m: memref<4xf32>, %tag: memref<1xi32>, %n: index) {
  affine.for %j = 0 to 4 {
    %0 = arith.muli %j, %j : index
    // expected-error @+1 {{'affine.dma_start' op src index must be a valid dimension or symbol identifier}}
    affine.dma_start %m[%0], %m[2], %tag[0], %n : memref<4xf32>, memref<4xf32>, memref<1xi32>
  }
  return
}

// -----

func.func @f(%m: memref<4xf32>, %tag: memref<1xi32>, %n: index) {
  affine.for %j = 0 to 4 {
    %0 = arith.muli %j, %j : index
    // expected-error @+1 {{'affine.dma_start' op dst index must be a valid dimension or symbol identifier}}
    affine.dma_start %m[0], %m[%0], %tag[0], %n : memref<4xf32>, memref<4xf32>, memref<1xi32>
  }
  return
}

// -----

func.func @f(%m: memref<4xf32>, %tag: memref<1xi32>, %n: index) {
  affine.for %j = 0 to 4 {
    %0 = arith.muli %j, %j : index
    // expected-error @+1 {{'affine.dma_start' op tag index must be a valid dimension or symbol identifier}}
    affine.dma_start %m[0], %m[2], %tag[%0], %n : memref<4xf32>, memref<4xf32>, memref<1xi32>
  }
  return
}

// -----

func.func @f(%tag: memref<1xi32>, %n: index) {
  // expected-error @+1 {{'affine.dma_wait' op requires the affine map attribute 'tag_map'}}
  "affine.dma_wait"(%tag, %n) : (memref<1xi32>, index) -> ()
  return
}

// -----

func.func @f(%tag: memref<1xi32>, %n: index) {
  // expected-error @+1 {{'affine.dma_wait' op incorrect number of operands}}
  "affine.dma_wait"(%tag, %n, %n) {tag_map = affine_map<() -> (0)>} : (memref<1xi32>, index, index) -> ()
  return
}

// -----

func.func @f(%tag: memref<1xi32>, %k: i32) {
  // expected-error @+1 {{'affine.dma_wait' op expected the counts to be of index type}}
  "affine.dma_wait"(%tag, %k) {tag_map = affine_map<() -> (0)>} : (memref<1xi32>, i32) -> ()
  return
}
