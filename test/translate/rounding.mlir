// `arith.truncf` obeys its rounding mode under LLVM, as it does in the JIT.

// REQUIRES: jit
// RUN: toy-runner %s --entry-point-result=i32 | FileCheck %s --match-full-lines
// RUN: %if lli %{ toy-opt %s --lower-to-llvm | toy-translate --mlir-to-llvmir | lli | FileCheck %s --match-full-lines %}

llvm.mlir.global private constant @format("%x %x %x %x\n\00")
llvm.func @printf(!llvm.ptr, ...) -> i32

func.func @show(%x: f64) {
  %0 = arith.truncf %x toward_zero : f64 to f32
  %1 = arith.truncf %x upward : f64 to f32
  %2 = arith.truncf %x downward : f64 to f32
  %3 = arith.truncf %x to_nearest_away : f64 to f32
  %a = arith.bitcast %0 : f32 to i32
  %b = arith.bitcast %1 : f32 to i32
  %c = arith.bitcast %2 : f32 to i32
  %d = arith.bitcast %3 : f32 to i32
  %format = llvm.mlir.addressof @format : !llvm.ptr
  %4 = llvm.call @printf(%format, %a, %b, %c, %d) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, i32, i32, i32, i32) -> i32
  return
}

func.func @main() -> i32 {
  // CHECK: 3dcccccc 3dcccccd 3dcccccc 3dcccccd
  %tenth = arith.constant 0.1 : f64
  call @show(%tenth) : (f64) -> ()
  // CHECK-NEXT: cb800000 cb800000 cb800001 cb800001
  %tie = arith.constant -16777217.0 : f64
  call @show(%tie) : (f64) -> ()
  // CHECK-NEXT: 7f7fffff 7f800000 7f7fffff 7f800000
  %huge = arith.constant 1.0e300 : f64
  call @show(%huge) : (f64) -> ()
  // CHECK-NEXT: 80000000 80000000 80000001 80000000
  %tiny = arith.constant -1.0e-300 : f64
  call @show(%tiny) : (f64) -> ()
  // CHECK-NEXT: 40000000 40000000 40000000 40000000
  %exact = arith.constant 2.0 : f64
  call @show(%exact) : (f64) -> ()
  %zero = arith.constant 0 : i32
  return %zero : i32
}
