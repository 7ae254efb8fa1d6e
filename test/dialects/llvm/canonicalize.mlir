// RUN: toy-opt %s --canonicalize | FileCheck %s

// CHECK-LABEL: @inserted
// CHECK-NEXT: llvm.return %arg1
llvm.func @inserted(%s: !llvm.struct<(i32, i32)>, %a: i32, %b: i32) -> i32 {
  %0 = llvm.insertvalue %a, %s[0] : !llvm.struct<(i32, i32)>
  %1 = llvm.insertvalue %b, %0[1] : !llvm.struct<(i32, i32)>
  %2 = llvm.extractvalue %1[0] : !llvm.struct<(i32, i32)>
  llvm.return %2 : i32
}

// CHECK-LABEL: @overwritten
// CHECK: llvm.extractvalue
llvm.func @overwritten(%s: !llvm.array<1 x array<1 x i32>>, %row: !llvm.array<1 x i32>, %a: i32) -> i32 {
  %0 = llvm.insertvalue %a, %s[0, 0] : !llvm.array<1 x array<1 x i32>>
  %1 = llvm.insertvalue %row, %0[0] : !llvm.array<1 x array<1 x i32>>
  %2 = llvm.extractvalue %1[0, 0] : !llvm.array<1 x array<1 x i32>>
  llvm.return %2 : i32
}
