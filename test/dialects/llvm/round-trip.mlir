// The module below is already as it prints, so both forms must lead back to it.
// RUN: toy-opt %s -o %t
// RUN: grep -v '^//' %s | diff -bB - %t
// RUN: toy-opt %s --mlir-print-op-generic | toy-opt | diff - %t
module {
  llvm.mlir.global internal hidden thread_local local_unnamed_addr constant @a("x\00") {addr_space = 0 : i32, alignment = 8 : i64, dso_local, section = "s"}
  llvm.mlir.global external @b() {addr_space = 0 : i32} : !llvm.struct<"n", (i32, ptr<1>, vector<4xf32>, struct<packed (i8)>, struct<"o", opaque>, array<2 x array<3 x f32>>)>
  llvm.mlir.global private @c() {addr_space = 0 : i32} : i32 {
    %0 = llvm.mlir.constant(1 : i32) : i32
    llvm.return %0 : i32
  }
  llvm.func @printf(!llvm.ptr {llvm.noalias}, ...) -> i32
  llvm.func internal hidden unnamed_addr fastcc @f(%arg0: !llvm.ptr, %arg1: i32, %arg2: vector<4xf32>, %arg3: i1) -> (i32 {llvm.noundef}) attributes {no_inline, passthrough = ["a"]} {
    %0 = llvm.call @printf(%arg0, %arg1) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, i32) -> i32
    %1 = llvm.call fastcc tail %arg0(%arg1) {fastmathFlags = #llvm.fastmath<fast>, no_inline} : !llvm.ptr, (i32 {llvm.noundef}) -> (i32 {llvm.noundef})
    llvm.call %arg0(%arg1) ["a"(%arg1 : i32), "b"()] : !llvm.ptr, (i32) -> ()
    %2 = llvm.alloca inalloca %arg1 x i32 {alignment = 8 : i64} : (i32) -> !llvm.ptr
    %3 = llvm.alloca %arg1 x i32 : (i32) -> !llvm.ptr
    %4 = llvm.getelementptr inbounds %arg0[%arg1, 1] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.struct<(i32, i32)>
    %5 = llvm.getelementptr nusw|nuw %arg0[-1] : (!llvm.ptr) -> !llvm.ptr, i8
    %6 = llvm.shufflevector %arg2, %arg2 [0, -1] : vector<4xf32>
    %7 = llvm.fcmp "_false" %arg2, %arg2 : vector<4xf32>
    %8 = llvm.cmpxchg weak %arg0, %arg1, %arg1 syncscope("x") acq_rel monotonic : !llvm.ptr, i32
    %9 = llvm.load volatile %arg0 atomic acquire {alignment = 4 : i64, nontemporal} : !llvm.ptr -> i32
    %10 = llvm.trunc %arg1 overflow<nuw> : i32 to i8
    %11 = llvm.fadd %arg2, %arg2 : vector<4xf32>
    %12 = llvm.add %arg1, %arg1 : i32
    llvm.intr.assume %arg3 : i1
    llvm.intr.assume %arg3 ["align"(%arg0, %arg1 : !llvm.ptr, i32)] : i1
    %13 = llvm.extractvalue %8[1] : !llvm.struct<(i32, i1)>
    %14 = llvm.insertvalue %arg3, %8[1] : !llvm.struct<(i32, i1)>
    %15 = llvm.extractelement %arg2[%arg1 : i32] : vector<4xf32>
    %16 = llvm.insertelement %15, %arg2[%arg1 : i32] : vector<4xf32>
    %17 = llvm.atomicrmw volatile _xor %arg0, %arg1 seq_cst : !llvm.ptr, i32
    %18 = llvm.or disjoint %arg1, %arg1 : i32
    %19 = llvm.sdiv exact %arg1, %arg1 : i32
    %20 = llvm.zext nneg %arg1 : i32 to i64
    %21 = llvm.mul %arg1, %arg1 overflow<nsw, nuw> : i32
    %22 = llvm.icmp "ule" %arg0, %arg0 : !llvm.ptr
    %23 = llvm.intr.fma(%arg2, %arg2, %arg2) {fastmathFlags = #llvm.fastmath<nnan, afn>} : (vector<4xf32>, vector<4xf32>, vector<4xf32>) -> vector<4xf32>
    %24 = "llvm.intr.ctlz"(%arg1) <{is_zero_poison = false}> : (i32) -> i32
    %25 = llvm.mlir.addressof @a : !llvm.ptr
    %26 = llvm.intr.experimental.constrained.fptrunc %15 upward strict : f32 to f16
    llvm.store %arg1, %arg0 atomic syncscope("one") release {alignment = 4 : i64} : i32, !llvm.ptr
    llvm.switch %arg1 : i32, ^bb1 [
      -1: ^bb3(%arg1 : i32),
      5: ^bb1
    ]
  ^bb1:  // 3 preds: ^bb0, ^bb0, ^bb2
    llvm.switch %arg1 : i32, ^bb2 [
    ]
  ^bb2:  // pred: ^bb1
    llvm.cond_br %arg3 weights([1, 2]), ^bb1, ^bb3(%arg1 : i32)
  ^bb3(%27: i32):  // 2 preds: ^bb0, ^bb2
    llvm.return %27 : i32
  }
}

