// The module below is already as it prints, so both forms must lead back to it.
// RUN: toy-opt %s -o %t
// RUN: grep -v '^ *//' %s | diff -bB - %t
// RUN: toy-opt %s --mlir-print-op-generic | toy-opt | diff - %t
// RUN: toy-translate --mlir-to-llvmir %s | FileCheck %s
// RUN: %if llvm-as %{ toy-translate --mlir-to-llvmir %s | llvm-as -o /dev/null %}
module {
  // CHECK: declare void @peek() memory(read, argmem: readwrite, errnomem: none) vscale_range(2, 16)
  llvm.func @peek() vscale_range(2, 16) attributes {memory_effects = #llvm.memory_effects<other = read, argMem = readwrite, inaccessibleMem = read, errnoMem = none, targetMem0 = read, targetMem1 = read>}
  llvm.func @masked(%arg0: !llvm.ptr, %arg1: vector<3xi1>, %arg2: vector<3xi32>) {
    // CHECK: call void @peek() memory(none)
    llvm.call @peek() {memory_effects = #llvm.memory_effects<other = none, argMem = none, inaccessibleMem = none, errnoMem = none, targetMem0 = none, targetMem1 = none>} : () -> ()
    // CHECK-NEXT: %v3 = getelementptr double, ptr %v0, <3 x i32> %v2
    %0 = llvm.getelementptr %arg0[%arg2] : (!llvm.ptr, vector<3xi32>) -> vector<3x!llvm.ptr>, f64
    // CHECK-NEXT: @llvm.masked.load.v3f64.p0(ptr align 8 %v0, <3 x i1> %v1, <3 x double> poison), !nontemporal
    %1 = llvm.intr.masked.load %arg0, %arg1 {alignment = 8 : i32, nontemporal} : (!llvm.ptr, vector<3xi1>) -> vector<3xf64>
    // CHECK-NEXT: @llvm.masked.gather.v3f64.v3p0(<3 x ptr> align 4 %v3, <3 x i1> %v1, <3 x double> %v4)
    %2 = llvm.intr.masked.gather %0, %arg1, %1 {alignment = 4 : i32} : (vector<3x!llvm.ptr>, vector<3xi1>, vector<3xf64>) -> vector<3xf64>
    // CHECK-NEXT: @llvm.masked.store.v3p0.p0(<3 x ptr> %v3, ptr align 16 %v0, <3 x i1> %v1)
    llvm.intr.masked.store %0, %arg0, %arg1 {alignment = 16 : i32} : vector<3x!llvm.ptr>, vector<3xi1> into !llvm.ptr
    // CHECK-NEXT: @llvm.masked.scatter.v3f64.v3p0(<3 x double> %v5, <3 x ptr> align 8 %v3, <3 x i1> %v1)
    llvm.intr.masked.scatter %2, %0, %arg1 {alignment = 8 : i32} : vector<3xf64>, vector<3xi1> into vector<3x!llvm.ptr>
    // CHECK-NEXT: @llvm.masked.compressstore.v3i32(<3 x i32> %v2, ptr align(4) %v0, <3 x i1> %v1)
    "llvm.intr.masked.compressstore"(%arg2, %arg0, %arg1) <{arg_attrs = [{}, {llvm.align = 4 : i64}, {}]}> : (vector<3xi32>, !llvm.ptr, vector<3xi1>) -> ()
    // CHECK-NEXT: ptrtoint <3 x ptr> %v3 to <3 x i64>
    %3 = llvm.ptrtoint %0 : vector<3x!llvm.ptr> to vector<3xi64>
    llvm.return
  }
  llvm.func @scalable(%arg0: vector<2xf32>, %arg1: f32, %arg2: i32) {
    %0 = llvm.mlir.constant(dense<1.000000e+00> : vector<[4]xf32>) : vector<[4]xf32>
    // CHECK: @llvm.vector.insert.nxv4f32.v2f32(<vscale x 4 x float> splat (float {{.*}}), <2 x float> %v0, i64 6)
    %1 = llvm.intr.vector.insert %arg0, %0[6] : vector<2xf32> into vector<[4]xf32>
    // CHECK-NEXT: shufflevector {{.*}}, <vscale x 2 x i32> zeroinitializer
    %2 = llvm.shufflevector %1, %1 [0, 0] : vector<[4]xf32>
    // CHECK-NEXT: call <vscale x 4 x float> @llvm.vector.interleave2.nxv4f32(
    %3 = "llvm.intr.vector.interleave2"(%2, %2) : (vector<[2]xf32>, vector<[2]xf32>) -> vector<[4]xf32>
    // CHECK-NEXT: call reassoc float @llvm.vector.reduce.fadd.nxv4f32(float %v1,
    %4 = "llvm.intr.vector.reduce.fadd"(%arg1, %3) <{fastmathFlags = #llvm.fastmath<reassoc>}> : (f32, vector<[4]xf32>) -> f32
    // CHECK-NEXT: call i32 @llvm.vscale.i32()
    %5 = "llvm.intr.vscale"() : () -> i32
    // CHECK-NEXT: @llvm.get.active.lane.mask.nxv4i1.i32(i32 %v7, i32 %v2)
    %6 = llvm.intr.get.active.lane.mask %5, %arg2 : i32, i32 to vector<[4]xi1>
    // CHECK-NEXT: @llvm.vp.fptosi.nxv4i8.nxv4f32(<vscale x 4 x float> %v5, <vscale x 4 x i1> %v8, i32 %v2)
    %7 = "llvm.intr.vp.fptosi"(%3, %6, %arg2) : (vector<[4]xf32>, vector<[4]xi1>, i32) -> vector<[4]xi8>
    llvm.return
  }
  llvm.func @matrices(%arg0: vector<6xi32>, %arg1: vector<3xi32>) {
    // CHECK: @llvm.matrix.transpose.v6i32(<6 x i32> %v0, i32 3, i32 2)
    %0 = llvm.intr.matrix.transpose %arg0 {columns = 2 : i32, rows = 3 : i32} : vector<6xi32> into vector<6xi32>
    // CHECK-NEXT: @llvm.matrix.multiply.v2i32.v6i32.v3i32(<6 x i32> %v2, <3 x i32> %v1, i32 2, i32 3, i32 1)
    %1 = llvm.intr.matrix.multiply %0, %arg1 {lhs_columns = 3 : i32, lhs_rows = 2 : i32, rhs_columns = 1 : i32} : (vector<6xi32>, vector<3xi32>) -> vector<2xi32>
    llvm.return
  }
}
