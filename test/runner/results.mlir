// REQUIRES: jit
// RUN: toy-runner %s | FileCheck %s --check-prefix=F32 --match-full-lines
// RUN: toy-runner %s -e wide -entry-point-result=f64 -O3 | FileCheck %s --check-prefix=F64 --match-full-lines
// RUN: toy-runner -e int --entry-point-result=i32 < %s | FileCheck %s --check-prefix=I32 --match-full-lines
// RUN: toy-runner %s -e long --entry-point-result=i64 | FileCheck %s --check-prefix=I64 --match-full-lines

// F32: 1.500000e+00
llvm.func @main() -> f32 {
  %0 = llvm.mlir.constant(1.5 : f32) : f32
  llvm.return %0 : f32
}

// F64: -2.500000e-120
llvm.func @wide() -> f64 {
  %0 = llvm.mlir.constant(-2.5e-120) : f64
  llvm.return %0 : f64
}

// I32: -7
llvm.func @int() -> i32 {
  %0 = llvm.mlir.constant(-7 : i32) : i32
  llvm.return %0 : i32
}

// The result follows what the program prints.
// I64: ( 5000000000
llvm.func @printOpen()
llvm.func @long() -> i64 {
  llvm.call @printOpen() : () -> ()
  %0 = llvm.mlir.constant(5000000000) : i64
  llvm.return %0 : i64
}
