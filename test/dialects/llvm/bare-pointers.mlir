// RUN: toy-opt %s --convert-func-to-llvm=use-bare-ptr-memref-call-conv | FileCheck %s --check-prefix=IR

// An aligned buffer is freed through a bare pointer, whichever is lowered first.
// DEFINE: %{run} = toy-runner -e main --entry-point-result=void | FileCheck %s
// RUN: %if jit %{ toy-opt %s --convert-func-to-llvm=use-bare-ptr-memref-call-conv --finalize-memref-to-llvm | %{run} %}
// RUN: %if jit %{ toy-opt %s --finalize-memref-to-llvm --convert-func-to-llvm=use-bare-ptr-memref-call-conv | %{run} %}
// RUN: %if jit %{ toy-opt %s --finalize-memref-to-llvm --canonicalize --cse \
// RUN:   --convert-func-to-llvm=use-bare-ptr-memref-call-conv | %{run} %}
// RUN: %if jit %{ sed -e 's/@make() -> (memref<2x3xi64>, i64)/& attributes {llvm.bareptr}/' %s | %{run} %}

func.func private @printI64(i64)
func.func private @printNewline()

// IR-LABEL: llvm.func @make() -> !llvm.struct<(ptr, i64)>
// IR: %[[ALIGNED:.*]] = llvm.extractvalue %{{.*}}[1]
// IR: llvm.insertvalue %[[ALIGNED]], %{{.*}}[0] : !llvm.struct<(ptr, i64)>
func.func @make() -> (memref<2x3xi64>, i64) {
  %m = memref.alloc() {alignment = 4096} : memref<2x3xi64>
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %x = arith.constant 42 : i64
  memref.store %x, %m[%c1, %c2] : memref<2x3xi64>
  return %m, %x : memref<2x3xi64>, i64
}

// IR-LABEL: llvm.func @last(%arg0: !llvm.ptr {llvm.noalias}) -> i64
// IR-NEXT: llvm.mlir.poison
// IR-NEXT: llvm.insertvalue %arg0, %0[0]
// IR-NEXT: llvm.insertvalue %arg0, %1[1]
// IR-NEXT: llvm.mlir.constant(2 : index)
// IR-NEXT: llvm.insertvalue %3, %2[2]
// IR-NOT: _mlir_ciface_
func.func @last(%column: memref<2xi64, strided<[3], offset: 2>> {llvm.noalias}) -> i64 attributes {llvm.emit_c_interface} {
  %c1 = arith.constant 1 : index
  %x = memref.load %column[%c1] : memref<2xi64, strided<[3], offset: 2>>
  return %x : i64
}

// IR-LABEL: llvm.func @main()
// IR: llvm.call @make() : () -> !llvm.struct<(ptr, i64)>
// IR: llvm.call %{{.*}}(%{{.*}}) : !llvm.ptr, (!llvm.ptr) -> i64
// CHECK: 42
// CHECK-NEXT: 42
func.func @main() {
  %m, %x = call @make() : () -> (memref<2x3xi64>, i64)
  %column = memref.subview %m[0, 2] [2, 1] [1, 1] : memref<2x3xi64> to memref<2xi64, strided<[3], offset: 2>>
  %f = constant @last : (memref<2xi64, strided<[3], offset: 2>>) -> i64
  %y = call_indirect %f(%column) : (memref<2xi64, strided<[3], offset: 2>>) -> i64
  call @printI64(%y) : (i64) -> ()
  call @printNewline() : () -> ()
  memref.dealloc %m : memref<2x3xi64>
  call @printI64(%x) : (i64) -> ()
  return
}
