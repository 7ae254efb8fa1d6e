// REQUIRES: jit
// RUN: toy-runner %s -e main --entry-point-result=void | FileCheck %s
// RUN: sed s/f32/i32/g %s | sed 's/[.]0//g' | not toy-opt --lower-to-llvm 2>&1 | FileCheck %s --check-prefix=INTEGERS

// INTEGERS: error: 'linalg.softmax' op cannot be lowered, since its elements are not floats

!T = tensor<2x2xf32>

func.func @print(%t: !T) {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0.0 : f32
  %v = vector.transfer_read %t[%c0, %c0], %zero : !T, vector<2x2xf32>
  vector.print %v : vector<2x2xf32>
  return
}

func.func @main() {
  // No exponential overflows.
  // CHECK: ( ( 0.5, 0.5 ), ( 0.268941, 0.731059 ) )
  %scores = arith.constant dense<[[1000.0, 1000.0], [-1000.0, -999.0]]> : !T
  %empty = tensor.empty() : !T
  %rows = linalg.softmax dimension(1) ins(%scores : !T) outs(%empty : !T) -> !T
  call @print(%rows) : (!T) -> ()
  // CHECK-NEXT: ( ( 0.557509, 0.442491 ), ( 0.442491, 0.557509 ) )
  %columns = linalg.softmax dimension(0) ins(%rows : !T) outs(%rows : !T) -> !T
  call @print(%columns) : (!T) -> ()
  return
}
