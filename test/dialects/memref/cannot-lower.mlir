// RUN: toy-opt %s --finalize-memref-to-llvm --split-input-file --verify-diagnostics

func.func @f() {
  // expected-error @+1 {{in bytes does not fit in 63 bits}}
  %0 = memref.alloc() : memref<2147483648x2147483648xf32>
  return
}

// -----

// expected-error @+1 {{in bytes does not fit in 63 bits}}
memref.global @g : memref<4294967296x4294967296xi8> = uninitialized

// -----

func.func @f(%n: index) {
  // expected-error @+1 {{its strides and offset must be static}}
  %0 = memref.alloca()[%n] : memref<2xf32, strided<[?]>>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{its layout is not strided}}
  %0 = memref.alloc() : memref<8xf32, affine_map<(i) -> (i floordiv 2)>>
  return
}

// -----

func.func @f(%m: memref<i8, "far">) {
  // expected-error @+1 {{its memory space is not a number}}
  memref.dealloc %m : memref<i8, "far">
  return
}

// -----

func.func @f(%m: memref<i7>, %x: i7) {
  // expected-error @+1 {{LLVM cannot update a 'i7' atomically}}
  %0 = memref.atomic_rmw addi %x, %m[] : (i7, memref<i7>) -> i7
  return
}

// -----

func.func @f(%m: memref<i8>, %n: index) {
  // expected-error @+1 {{LLVM has no instruction for DMA transfers}}
  memref.dma_wait %m[], %n : memref<i8>
  return
}
