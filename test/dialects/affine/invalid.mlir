// RUN: toy-opt %s --split-input-file --verify-diagnostics

func.func @loaded_subscript(%a: memref<4xindex>) {
  affine.for %i = 0 to 4 {
    %j = affine.load %a[%i] : memref<4xindex>
    // expected-error @+1 {{operand cannot be used as a dimension id}}
    %k = affine.load %a[%j] : memref<4xindex>
  }
  return
}

// -----

func.func @varying_bound(%n: index) {
  affine.for %i = 0 to 4 {
    %invariant = arith.muli %n, %n : index
    affine.for %j = 0 to %invariant {}
    %varying = arith.muli %n, %i : index
    // expected-error @+1 {{operand cannot be used as a symbol}}
    affine.for %j = 0 to %varying {}
  }
  return
}

// -----

func.func @varying_size(%n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  affine.for %i = 0 to 4 {
    %a = memref.alloc(%n, %i) : memref<?x?xf32>
    %rows = memref.dim %a, %c0 : memref<?x?xf32>
    affine.for %j = 0 to %rows {}
    %columns = memref.dim %a, %c1 : memref<?x?xf32>
    // expected-error @+1 {{operand cannot be used as a symbol}}
    affine.for %j = 0 to %columns {}
  }
  return
}

// -----

func.func @dimension_as_symbol() {
  affine.for %i = 0 to 4 {
    // expected-error @+1 {{dimensional operand cannot be used as a symbol}}
    %0 = affine.apply affine_map<()[s0] -> (s0)>()[%i]
  }
  return
}

// -----

func.func @no_prefix() {
  // expected-error @+1 {{upper loop bound affine map with multiple results requires 'min' prefix}}
  affine.for %i = 0 to affine_map<() -> (3, 4)>() {}
  return
}

// -----

func.func @no_else(%x: f32) {
  // expected-note @+2 {{region branch point}}
  // expected-error @+1 {{control flow edge}}
  %0 = affine.if affine_set<() : (1 == 0)>() -> f32 {
    affine.yield %x : f32
  }
  return
}

// -----

func.func @wrong_reduction(%x: f32) {
  // expected-error @+1 {{result type cannot match reduction attribute}}
  %0 = affine.parallel (%i) = (0) to (4) reduce ("addi") -> f32 {
    affine.yield %x : f32
  }
  return
}

// -----

func.func @no_map(%tag: memref<i32>, %n: index) {
  // expected-error @+1 {{requires the affine map attribute 'tag_map'}}
  "affine.dma_wait"(%tag, %n) : (memref<i32>, index) -> ()
  return
}

// -----

func.func @empty_digit(%i: index) {
  // expected-error @+1 {{no basis element may be statically non-positive}}
  %0:2 = affine.delinearize_index %i into (0) : index, index
  return
}
