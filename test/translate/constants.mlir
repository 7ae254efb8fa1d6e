// RUN: toy-translate --mlir-to-llvmir %s | FileCheck %s

// CHECK: %"a pair" = type { ptr, [2 x i16] }
// CHECK: @"odd \22name\22\0A" = private constant [4 x i8] c"a\5C\22\00"
llvm.mlir.global private constant @"odd \"name\"\n"("a\\\"\00")
// CHECK: @tenth = global [3 x float] [float 0x3FB99999A0000000, float 0x8000000000000000, float 0x7FF0000020000000]
llvm.mlir.global @tenth(dense<[0.1, -0.0, 0x7F800001]> : tensor<3xf32>) : !llvm.array<3 x f32>
// CHECK: @f16 = global half 0xH3E00
llvm.mlir.global @f16(1.5 : f16) : f16
// CHECK: @bf16 = global bfloat 0xR3FC0
llvm.mlir.global @bf16(1.5 : bf16) : bf16
// CHECK: @f80 = global x86_fp80 0xK3FFFC000000000000000
llvm.mlir.global @f80(1.5 : f80) : f80
// CHECK: @f128 = global fp128 0xL00000000000000003FFF800000000000
llvm.mlir.global @f128(1.5 : f128) : f128
// CHECK: @grid = global [2 x <2 x i1>] [<2 x i1> <i1 true, i1 false>, <2 x i1> <i1 false, i1 true>], align 16
llvm.mlir.global @grid(dense<[[true, false], [false, true]]> : vector<2x2xi1>) {alignment = 16} : !llvm.array<2 x vector<2xi1>>
// CHECK: @z = global [1 x { double, double }] [{ double, double } { double 1.0, double -2.0 }]
llvm.mlir.global @z(dense<(1.0, -2.0)> : tensor<1xcomplex<f64>>) : !llvm.array<1 x struct<(f64, f64)>>
// CHECK: @blank = internal global [1000000000 x i8] zeroinitializer
llvm.mlir.global internal @blank(dense<0> : tensor<1000000000xi8>) : !llvm.array<1000000000 x i8>
// CHECK: @elsewhere = external global i32
llvm.mlir.global external @elsewhere() : i32

!pair = !llvm.struct<"a pair", (ptr, array<2 x i16>)>
// CHECK: @built = global %"a pair" { ptr getelementptr (float, ptr @tenth, i32 2), [2 x i16] [i16 undef, i16 -7] }
llvm.mlir.global @built() : !pair {
  %0 = llvm.mlir.undef : !pair
  %1 = llvm.mlir.addressof @tenth : !llvm.ptr
  %2 = llvm.getelementptr %1[2] : (!llvm.ptr) -> !llvm.ptr, f32
  %3 = llvm.insertvalue %2, %0[0] : !pair
  %4 = llvm.mlir.constant(-7 : index) : i16
  %5 = llvm.insertvalue %4, %3[1, 1] : !pair
  llvm.return %5 : !pair
}
