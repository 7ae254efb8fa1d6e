// Each op gives the right value, by every way down.
// REQUIRES: jit, gcc
// RUN: gcc -shared -fPIC %S/Inputs/show.c -o %t.so
// DEFINE: %{run} = toy-runner --entry-point-result=void --shared-libs=%t.so | FileCheck %s --match-full-lines
// RUN: cat %s | %{run}
// RUN: toy-opt %s --convert-to-llvm --reconcile-unrealized-casts | tee %t.mlir | %{run}
// RUN: not grep -E ' (complex|arith|math)\.' %t.mlir
// RUN: toy-opt %s --convert-complex-to-standard --canonicalize | %{run}
// RUN: toy-opt %s --convert-complex-to-llvm | tee %t.mlir | %{run}
// RUN: not grep -E ' (complex|math)\.' %t.mlir
// RUN: toy-opt %s --lower-to-emitc | toy-translate --mlir-to-cpp > %t.c
// RUN: gcc -std=c11 -Wall -Wextra -Werror %t.c %S/Inputs/show.c -lm -o %t.exe
// RUN: %t.exe | FileCheck %s --match-full-lines

!z = complex<f64>
func.func private @show(f64, f64)
func.func private @print(%z: !z) {
  %x = complex.re %z : !z
  %y = complex.im %z : !z
  call @show(%x, %y) : (f64, f64) -> ()
  return
}

func.func @main() {
  %zero = arith.constant 0.0 : f64

  // Ordinary numbers.
  %z0 = complex.constant [0.5, -2.0] : !z
  %z1 = complex.constant [-1.5, 0.25] : !z
  %1 = complex.add %z0, %z1 : !z
  call @print(%1) : (!z) -> ()  // CHECK: -1 -1.75
  %2 = complex.sub %z0, %z1 : !z
  call @print(%2) : (!z) -> ()  // CHECK-NEXT: 2 -2.25
  %3 = complex.mul %z0, %z1 : !z
  call @print(%3) : (!z) -> ()  // CHECK-NEXT: -0.25 3.125
  %4 = complex.div %z0, %z1 : !z
  call @print(%4) : (!z) -> ()  // CHECK-NEXT: -0.540541 1.24324
  %5 = complex.pow %z0, %z1 : !z
  call @print(%5) : (!z) -> ()  // CHECK-NEXT: -0.265256 0.388727
  %6 = complex.atan2 %z0, %z1 : !z
  call @print(%6) : (!z) -> ()  // CHECK-NEXT: 2.02654 0.679564
  %7 = complex.neg %z0 : !z
  call @print(%7) : (!z) -> ()  // CHECK-NEXT: -0.5 2
  %8 = complex.conj %z0 : !z
  call @print(%8) : (!z) -> ()  // CHECK-NEXT: 0.5 2
  %9 = complex.abs %z0 : !z
  call @show(%9, %zero) : (f64, f64) -> ()  // CHECK-NEXT: 2.06155 0
  %10 = complex.angle %z0 : !z
  call @show(%10, %zero) : (f64, f64) -> ()  // CHECK-NEXT: -1.32582 0
  %11 = complex.sign %z0 : !z
  call @print(%11) : (!z) -> ()  // CHECK-NEXT: 0.242536 -0.970143
  %12 = complex.sqrt %z0 : !z
  call @print(%12) : (!z) -> ()  // CHECK-NEXT: 1.13171 -0.883616
  %13 = complex.rsqrt %z0 : !z
  call @print(%13) : (!z) -> ()  // CHECK-NEXT: 0.548962 0.428616
  %14 = complex.exp %z0 : !z
  call @print(%14) : (!z) -> ()  // CHECK-NEXT: -0.68611 -1.49918
  %15 = complex.expm1 %z0 : !z
  call @print(%15) : (!z) -> ()  // CHECK-NEXT: -1.68611 -1.49918
  %16 = complex.log %z0 : !z
  call @print(%16) : (!z) -> ()  // CHECK-NEXT: 0.723459 -1.32582
  %17 = complex.log1p %z0 : !z
  call @print(%17) : (!z) -> ()  // CHECK-NEXT: 0.916291 -0.927295
  %18 = complex.sin %z0 : !z
  call @print(%18) : (!z) -> ()  // CHECK-NEXT: 1.80369 -3.18287
  %19 = complex.cos %z0 : !z
  call @print(%19) : (!z) -> ()  // CHECK-NEXT: 3.30164 1.73881
  %20 = complex.tan %z0 : !z
  call @print(%20) : (!z) -> ()  // CHECK-NEXT: 0.030216 -0.979941
  %21 = complex.tanh %z0 : !z
  call @print(%21) : (!z) -> ()  // CHECK-NEXT: 1.32129 0.850878

  // Near zero.
  %z2 = complex.constant [0.0, 1.0e-20] : !z
  %23 = complex.expm1 %z2 : !z
  call @print(%23) : (!z) -> ()  // CHECK-NEXT: -5e-41 1e-20
  %z3 = complex.constant [1.0e-20, 2.0e-20] : !z
  %24 = complex.log1p %z3 : !z
  call @print(%24) : (!z) -> ()  // CHECK-NEXT: 1e-20 2e-20
  %z4 = complex.constant [1.0, 1.0e-20] : !z
  %25 = complex.log %z4 : !z
  call @print(%25) : (!z) -> ()  // CHECK-NEXT: 5e-41 1e-20
  %26 = complex.sin %z3 : !z
  call @print(%26) : (!z) -> ()  // CHECK-NEXT: 1e-20 2e-20
  %27 = complex.tanh %z3 : !z
  call @print(%27) : (!z) -> ()  // CHECK-NEXT: 1e-20 2e-20
  %z5 = complex.constant [1.0, 1.0] : !z
  %28 = complex.atan2 %z3, %z5 : !z
  call @print(%28) : (!z) -> ()  // CHECK-NEXT: 1.5e-20 5e-21

  // Near the ends of the range.
  %z6 = complex.constant [3.0e+300, 4.0e+300] : !z
  %30 = complex.abs %z6 : !z
  call @show(%30, %zero) : (f64, f64) -> ()  // CHECK-NEXT: 5e+300 0
  %z7 = complex.constant [3.0e-300, 4.0e-300] : !z
  %31 = complex.abs %z7 : !z
  call @show(%31, %zero) : (f64, f64) -> ()  // CHECK-NEXT: 5e-300 0
  %z8 = complex.constant [1.5e+308, 1.5e+308] : !z
  %32 = complex.div %z8, %z8 : !z
  call @print(%32) : (!z) -> ()  // CHECK-NEXT: 1 0
  %z9 = complex.constant [5.0e-324, 0.0] : !z
  %z10 = complex.constant [1.0e-323, 5.0e-324] : !z
  %33 = complex.div %z9, %z10 : !z
  call @print(%33) : (!z) -> ()  // CHECK-NEXT: 0.4 -0.2
  %z11 = complex.constant [1.2e+308, 1.6e+308] : !z
  %34 = complex.sign %z11 : !z
  call @print(%34) : (!z) -> ()  // CHECK-NEXT: 0.6 0.8
  %z12 = complex.constant [1.7e+308, 1.7e+308] : !z
  %35 = complex.sqrt %z12 : !z
  call @print(%35) : (!z) -> ()  // CHECK-NEXT: 1.43251e+154 5.93365e+153
  %36 = complex.log %z12 : !z
  call @print(%36) : (!z) -> ()  // CHECK-NEXT: 710.073 0.785398
  %z13 = complex.constant [710.0, 0.8] : !z
  %37 = complex.exp %z13 : !z
  call @print(%37) : (!z) -> ()  // CHECK-NEXT: 1.55644e+308 1.60257e+308
  %z14 = complex.constant [0.8, 710.6] : !z
  %38 = complex.cos %z14 : !z
  call @print(%38) : (!z) -> ()  // CHECK-NEXT: 1.41801e+308 -1.46004e+308
  %z15 = complex.constant [-1000.0, 1.0] : !z
  %39 = complex.tanh %z15 : !z
  call @print(%39) : (!z) -> ()  // CHECK-NEXT: -1 0

  // Infinities and zeros.
  %z16 = complex.constant [0x7FF8000000000000 : f64, 0xFFF0000000000000 : f64] : !z
  %41 = complex.abs %z16 : !z
  call @show(%41, %zero) : (f64, f64) -> ()  // CHECK-NEXT: inf 0
  %z17 = complex.constant [0.0, 0.0] : !z
  %42 = complex.abs %z17 : !z
  call @show(%42, %zero) : (f64, f64) -> ()  // CHECK-NEXT: 0 0
  %z18 = complex.constant [1.0, -2.0] : !z
  %43 = complex.div %z18, %z17 : !z
  call @print(%43) : (!z) -> ()  // CHECK-NEXT: inf -inf
  %z19 = complex.constant [0x7FF0000000000000 : f64, 0x7FF0000000000000 : f64] : !z
  %z20 = complex.constant [1.0, 0.0] : !z
  %44 = complex.div %z19, %z20 : !z
  call @print(%44) : (!z) -> ()  // CHECK-NEXT: inf inf
  %z21 = complex.constant [2.0, 1.0] : !z
  %45 = complex.div %z21, %z19 : !z
  call @print(%45) : (!z) -> ()  // CHECK-NEXT: 0 -0
  %z22 = complex.constant [0.0, -0.0] : !z
  %46 = complex.sign %z22 : !z
  call @print(%46) : (!z) -> ()  // CHECK-NEXT: 0 -0
  %47 = complex.pow %z17, %z17 : !z
  call @print(%47) : (!z) -> ()  // CHECK-NEXT: 1 0
  %48 = complex.pow %z17, %z21 : !z
  call @print(%48) : (!z) -> ()  // CHECK-NEXT: 0 0
  %z23 = complex.constant [-4.0, -0.0] : !z
  %49 = complex.sqrt %z23 : !z
  call @print(%49) : (!z) -> ()  // CHECK-NEXT: 0 -2
  %50 = complex.sqrt %z17 : !z
  call @print(%50) : (!z) -> ()  // CHECK-NEXT: 0 0
  %z24 = complex.constant [0x7FF8000000000000 : f64, 0x7FF0000000000000 : f64] : !z
  %51 = complex.sqrt %z24 : !z
  call @print(%51) : (!z) -> ()  // CHECK-NEXT: inf inf
  %z25 = complex.constant [0xFFF0000000000000 : f64, 1.0] : !z
  %52 = complex.sqrt %z25 : !z
  call @print(%52) : (!z) -> ()  // CHECK-NEXT: 0 inf
  %z26 = complex.constant [0x7FF0000000000000 : f64, 0.0] : !z
  %53 = complex.exp %z26 : !z
  call @print(%53) : (!z) -> ()  // CHECK-NEXT: inf 0
  %z27 = complex.constant [0xFFF0000000000000 : f64, 0x7FF0000000000000 : f64] : !z
  %54 = complex.exp %z27 : !z
  call @print(%54) : (!z) -> ()  // CHECK-NEXT: 0 0
  %55 = complex.tanh %z19 : !z
  call @print(%55) : (!z) -> ()  // CHECK-NEXT: 1 0
  %56 = complex.log %z17 : !z
  call @print(%56) : (!z) -> ()  // CHECK-NEXT: -inf 0

  // The ops with other types.
  %n = arith.constant -3 : i32
  %powi = complex.powi %z0, %n : !z, i32
  call @print(%powi) : (!z) -> ()  // CHECK-NEXT: -0.0765317 -0.0846733
  %conj = complex.conj %z0 : !z
  %eq = complex.eq %z0, %conj : !z
  %neq = complex.neq %z0, %conj : !z
  %no = arith.uitofp %eq : i1 to f64
  %yes = arith.uitofp %neq : i1 to f64
  call @show(%no, %yes) : (f64, f64) -> ()  // CHECK-NEXT: 0 1
  %bits = arith.constant 0x400000003F800000 : i64
  %pair = complex.bitcast %bits : i64 to complex<f32>
  %real = complex.re %pair : complex<f32>
  %wide = arith.extf %real : f32 to f64
  %float = complex.bitcast %pair : complex<f32> to f64
  call @show(%wide, %float) : (f64, f64) -> ()  // CHECK-NEXT: 1 2

  // Memory, loops and choices.
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %table = memref.get_global @table : memref<2x2x!z>
  %same = memref.get_global @same : memref<2x!z>
  %single = memref.get_global @single : memref<!z>
  %copy = memref.alloc() : memref<2x2x!z>
  memref.copy %table, %copy : memref<2x2x!z> to memref<2x2x!z>
  memref.store %z0, %copy[%c0, %c1] : memref<2x2x!z>
  %column = memref.subview %copy[0, 1] [2, 1] [1, 1] : memref<2x2x!z> to memref<2x!z, strided<[2], offset: 1>>
  %start = memref.load %single[] : memref<!z>
  %sum = scf.for %i = %c0 to %c2 step %c1 iter_args(%partial = %start) -> !z {
    %a = memref.load %column[%i] : memref<2x!z, strided<[2], offset: 1>>
    %b = memref.load %same[%i] : memref<2x!z>
    %is_first = arith.cmpi eq, %i, %c0 : index
    %c = arith.select %is_first, %b, %a : !z
    %d = complex.add %a, %c : !z
    %next = complex.add %partial, %d : !z
    scf.yield %next : !z
  }
  call @print(%sum) : (!z) -> ()  // CHECK-NEXT: 124.5 234
  memref.dealloc %copy : memref<2x2x!z>
  return
}

memref.global "private" constant @table : memref<2x2x!z> = dense<[[(1.0, 2.0), (3.0, 4.0)], [(5.0, 6.0), (7.0, 8.0)]]>
memref.global "private" @same : memref<2x!z> = dense<(10.0, 20.0)>
memref.global "private" @single : memref<!z> = dense<(100.0, 200.0)>
