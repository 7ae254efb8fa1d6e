// RUN: toy-translate --mlir-to-llvmir %s > %t.ll
// RUN: FileCheck %s < %t.ll
// RUN: %if llvm-as %{ llvm-as %t.ll -o %t.bc %}

// CHECK: @far = hidden unnamed_addr addrspace(3) global i8 1
llvm.mlir.global hidden unnamed_addr @far(1 : i8) {addr_space = 3 : i32} : i8

// CHECK: @address = global i64 ptrtoint (ptr addrspace(3) @far to i64)
llvm.mlir.global @address() : i64 {
  %0 = llvm.mlir.addressof @far : !llvm.ptr<3>
  %1 = llvm.ptrtoint %0 : !llvm.ptr<3> to i64
  llvm.return %1 : i64
}

// CHECK: declare fastcc void @takes(ptr byval(<{ i8, i32 }>), i32 noundef)
llvm.func fastcc @takes(!llvm.ptr {llvm.byval = !llvm.struct<packed (i8, i32)>}, i32 {llvm.noundef})

// CHECK: %v2 = alloca i32, i32 %v0, align 16
// CHECK-NEXT: %v3 = atomicrmw volatile umax ptr %v2, i32 %v1 syncscope("singlethread") acquire
// CHECK-NEXT: %v4 = cmpxchg weak ptr %v2, i32 %v3, i32 %v1 acq_rel monotonic, align 8
// CHECK: store atomic i32 %v5, ptr %v2 release, align 4
llvm.func @memory(%n: i32, %new: i32) -> i32 {
  %p = llvm.alloca %n x i32 {alignment = 16 : i64} : (i32) -> !llvm.ptr
  %old = llvm.atomicrmw volatile umax %p, %new syncscope("singlethread") acquire : !llvm.ptr, i32
  %pair = llvm.cmpxchg weak %p, %old, %new acq_rel monotonic {alignment = 8 : i64} : !llvm.ptr, i32
  %seen = llvm.extractvalue %pair[0] : !llvm.struct<(i32, i1)>
  llvm.store %seen, %p atomic release {alignment = 4 : i64} : i32, !llvm.ptr
  llvm.return %seen : i32
}

// CHECK: shufflevector <2 x float> %v0, <2 x float> %v1, <3 x i32> <i32 3, i32 poison, i32 0>
llvm.func @lanes(%a: vector<2xf32>, %b: vector<2xf32>) -> vector<3xf32> {
  %0 = llvm.shufflevector %a, %b [3, -1, 0] : vector<2xf32>
  llvm.return %0 : vector<3xf32>
}

// LLVM allows bundles only on an assumption of `true`.
// CHECK: call void @llvm.assume(i1 %v1)
// CHECK-NEXT: call void @llvm.assume(i1 true) [ "align"(ptr %v0, i64 %v2) ]
// CHECK-NEXT: tail call i32 %v0(i1 %v1)
llvm.func @calls(%callee: !llvm.ptr, %c: i1, %alignment: i64) -> i32 {
  llvm.intr.assume %c ["align"(%callee, %alignment : !llvm.ptr, i64)] : i1
  %0 = llvm.call tail %callee(%c) : !llvm.ptr, (i1) -> i32
  llvm.return %0 : i32
}
