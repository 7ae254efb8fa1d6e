// RUN: toy-opt %s --lower-to-emitc --split-input-file --verify-diagnostics

// expected-error @+1 {{the type 'memref<2x?xf32>' cannot be converted}}
func.func @f(%rows: memref<2x?xf32>) {
  return
}

// -----
func.func @f(%n: index) -> memref<?xf32> {
  // expected-error @+1 {{it needs a static shape}}
  %0 = memref.alloc(%n) : memref<?xf32>
  return %0 : memref<?xf32>
}

// -----
func.func @f(%a: i32) -> i32 {
  // expected-error @+1 {{failed to legalize operation 'math.ctpop'}}
  %0 = math.ctpop %a : i32
  return %0 : i32
}

// -----
// expected-error @+1 {{C has no literal for a NaN with a payload}}
memref.global @marked : memref<1xf32> = dense<0x7FC00001>

// -----
// expected-error @+1 {{C cannot pass a '!emitc.lvalue<i8>'}}
func.func @f(%place: !emitc.lvalue<i8>) {
  return
}
