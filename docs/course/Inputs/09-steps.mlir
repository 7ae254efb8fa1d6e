func.func @main() -> f64 {
  %zero = arith.constant 0.0 : f64
  %element = arith.constant 1.5 : f64
  %buffer = memref.alloca() : memref<4xf64>
  affine.for %i = 0 to 4 {
    affine.store %element, %buffer[%i] : memref<4xf64>
  }
  %total = affine.for %i = 0 to 4 iter_args(%so_far = %zero) -> f64 {
    %loaded = affine.load %buffer[%i] : memref<4xf64>
    %next = arith.addf %so_far, %loaded : f64
    affine.yield %next : f64
  }
  return %total : f64
}
