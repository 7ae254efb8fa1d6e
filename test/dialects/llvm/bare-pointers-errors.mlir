// RUN: toy-opt %s --split-input-file --verify-diagnostics --convert-func-to-llvm

// expected-error @+1 {{'memref<?xf32>' cannot be passed as a bare pointer: its shape is dynamic}}
func.func private @shape(memref<?xf32>) attributes {llvm.bareptr}

// -----

// expected-error @+1 {{'memref<*xf32>' cannot be passed as a bare pointer: it has no rank}}
func.func private @rank() -> memref<*xf32> attributes {llvm.bareptr}

// -----

// expected-error @+1 {{cannot be passed as a bare pointer: its layout is dynamic}}
func.func private @layout(memref<4xf32, strided<[1], offset: ?>>) attributes {llvm.bareptr}

// -----

func.func private @bare(memref<4xf32>) attributes {llvm.bareptr}

func.func @address() -> ((memref<4xf32>) -> ()) {
  // expected-error @+1 {{the function takes bare pointers, but a call through its address would pass descriptors}}
  %f = constant @bare : (memref<4xf32>) -> ()
  return %f : (memref<4xf32>) -> ()
}
