// RUN: toy-opt %s --sroa --mem2reg | FileCheck %s

// CHECK-LABEL: @elements
// CHECK-NOT: memref
// CHECK: return %arg1, %arg0
func.func @elements(%a: f32, %b: f32) -> (f32, f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = memref.alloca() : memref<2x3xf32>
  memref.store %a, %m[%c0, %c1] : memref<2x3xf32>
  affine.store %b, %m[1, 0] : memref<2x3xf32>
  %x = memref.load %m[%c1, %c0] : memref<2x3xf32>
  %y = affine.load %m[0, %c1] : memref<2x3xf32>
  return %x, %y : f32, f32
}

// CHECK-LABEL: @varying_or_outside
// CHECK-COUNT-2: memref.alloca() : memref<2xf32>
func.func @varying_or_outside(%a: f32, %i: index) {
  %c2 = arith.constant 2 : index
  %m = memref.alloca() : memref<2xf32>
  %n = memref.alloca() : memref<2xf32>
  memref.store %a, %m[%i] : memref<2xf32>
  memref.store %a, %n[%c2] : memref<2xf32>
  return
}

!pair = !llvm.struct<(i32, array<2 x i32>)>

// CHECK-LABEL: @fields
// CHECK-NOT: llvm.alloca
// CHECK: llvm.sub %arg0, %arg1
llvm.func @fields(%a: i32, %b: i32) -> i32 {
  %one = llvm.mlir.constant(1 : i64) : i64
  %s = llvm.alloca %one x !pair : (i64) -> !llvm.ptr
  llvm.store %a, %s : i32, !llvm.ptr
  %deep = llvm.getelementptr %s[0, 1, 1] : (!llvm.ptr) -> !llvm.ptr, !pair
  llvm.store %b, %deep : i32, !llvm.ptr
  %first = llvm.getelementptr %s[0, 0] : (!llvm.ptr) -> !llvm.ptr, !pair
  %array = llvm.getelementptr %s[0, 1] : (!llvm.ptr) -> !llvm.ptr, !pair
  %last = llvm.getelementptr %array[0, 1] : (!llvm.ptr) -> !llvm.ptr, !llvm.array<2 x i32>
  %x = llvm.load %first : !llvm.ptr -> i32
  %y = llvm.load %last : !llvm.ptr -> i32
  %r = llvm.sub %x, %y : i32
  llvm.return %r : i32
}

// CHECK-LABEL: @across_fields
// CHECK-COUNT-2: llvm.alloca {{.*}} x !llvm.struct
llvm.func @across_fields(%a: i32, %wide: i64) {
  %one = llvm.mlir.constant(1 : i64) : i64
  %s = llvm.alloca %one x !pair : (i64) -> !llvm.ptr
  %t = llvm.alloca %one x !pair : (i64) -> !llvm.ptr
  llvm.store %wide, %s : i64, !llvm.ptr
  %first = llvm.getelementptr %t[0, 0] : (!llvm.ptr) -> !llvm.ptr, !pair
  %next = llvm.getelementptr %first[1] : (!llvm.ptr) -> !llvm.ptr, i32
  llvm.store %a, %next : i32, !llvm.ptr
  llvm.return
}
