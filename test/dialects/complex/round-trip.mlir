// The text below is printed as it stands, also after a trip through the generic form.
// RUN: grep -v '^//' %s > %t
// RUN: toy-opt %s | diff -B - %t
// RUN: toy-opt %s --mlir-print-op-generic | toy-opt | diff -B - %t
module {
  func.func private @number() attributes {value = #complex.number<:f64 1.000000e+00, -2.500000e+00> : complex<f64>}
  func.func @ops(%arg0: complex<f32>, %arg1: f32, %arg2: i32) {
    %cst = complex.constant [5.000000e-01 : f32, -1.000000e+00 : f32] : complex<f32>
    %cst_0 = complex.constant [1 : i32, 2 : i32] : complex<i32>
    %0 = complex.create %arg1, %arg1 : complex<f32>
    %1 = complex.re %arg0 : complex<f32>
    %2 = complex.im %arg0 : complex<f32>
    %3 = complex.abs %arg0 : complex<f32>
    %4 = complex.angle %arg0 : complex<f32>
    %5 = complex.neg %arg0 : complex<f32>
    %6 = complex.conj %arg0 : complex<f32>
    %7 = complex.sign %arg0 : complex<f32>
    %8 = complex.sqrt %arg0 : complex<f32>
    %9 = complex.rsqrt %arg0 : complex<f32>
    %10 = complex.exp %arg0 : complex<f32>
    %11 = complex.expm1 %arg0 : complex<f32>
    %12 = complex.log %arg0 : complex<f32>
    %13 = complex.log1p %arg0 : complex<f32>
    %14 = complex.sin %arg0 : complex<f32>
    %15 = complex.cos %arg0 : complex<f32>
    %16 = complex.tan %arg0 : complex<f32>
    %17 = complex.tanh %arg0 : complex<f32>
    %18 = complex.add %arg0, %cst : complex<f32>
    %19 = complex.sub %arg0, %cst : complex<f32>
    %20 = complex.mul %arg0, %cst : complex<f32>
    %21 = complex.div %arg0, %cst : complex<f32>
    %22 = complex.pow %arg0, %cst : complex<f32>
    %23 = complex.atan2 %arg0, %cst : complex<f32>
    %24 = complex.eq %arg0, %cst : complex<f32>
    %25 = complex.neq %arg0, %cst : complex<f32>
    %26 = complex.mul %arg0, %cst fastmath<nnan,contract> {note} : complex<f32>
    %27 = complex.powi %arg0, %arg2 : complex<f32>, i32
    %28 = complex.powi %arg0, %arg2 fastmath<fast> : complex<f32>, i32
    %29 = complex.bitcast %arg0 : complex<f32> to i64
    return
  }
}
