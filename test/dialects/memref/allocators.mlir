// RUN: toy-opt %s --finalize-memref-to-llvm=use-aligned-alloc > %t
// RUN: FileCheck %s --check-prefixes=IR,ALIGNED --implicit-check-not=malloc < %t
// RUN: %if jit %{ toy-runner %t -e main --entry-point-result=void | FileCheck %s %}
// RUN: toy-opt %s --finalize-memref-to-llvm='use-aligned-alloc use-generic-functions' \
// RUN:   | FileCheck %s --check-prefixes=IR,BOTH --implicit-check-not=@aligned_alloc --implicit-check-not=@free
// RUN: toy-opt %s --finalize-memref-to-llvm=use-generic-functions \
// RUN:   | FileCheck %s --check-prefix=GENERIC --implicit-check-not=malloc --implicit-check-not=@free

// ALIGNED-DAG: llvm.func @aligned_alloc(i64, i64) -> !llvm.ptr
// ALIGNED-DAG: llvm.func @free(!llvm.ptr)
// BOTH-DAG: llvm.func @_mlir_memref_to_llvm_aligned_alloc(i64, i64) -> !llvm.ptr
// BOTH-DAG: llvm.func @_mlir_memref_to_llvm_free(!llvm.ptr)
// GENERIC-DAG: llvm.func @_mlir_memref_to_llvm_alloc(i64) -> !llvm.ptr
// GENERIC-DAG: llvm.func @_mlir_memref_to_llvm_free(!llvm.ptr)

func.func private @printI64(i64)
func.func private @printNewline()

// The size is rounded up to the alignment, which is by default that of `malloc`.
// IR-LABEL: func.func @small
// IR: %[[SIZE:.*]] = llvm.mlir.constant(32 : index)
// IR: %[[ALIGNMENT:.*]] = llvm.mlir.constant(16 : index)
// IR: llvm.call @{{.*}}(%[[ALIGNMENT]], %[[SIZE]])
func.func @small() -> memref<5xf32> {
  %m = memref.alloc() : memref<5xf32>
  return %m : memref<5xf32>
}

// CHECK: {{^}}0
// CHECK-NEXT: {{^}}7
func.func @main() {
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %page = arith.constant 4096 : index
  %x = arith.constant 7 : i64
  %m = memref.alloc(%c3) : memref<?xi64>
  memref.store %x, %m[%c2] : memref<?xi64>
  %grown = memref.realloc %m {alignment = 4096} : memref<?xi64> to memref<9xi64>
  %address = memref.extract_aligned_pointer_as_index %grown : memref<9xi64> -> index
  %rest = arith.remui %address, %page : index
  %wide = arith.index_cast %rest : index to i64
  call @printI64(%wide) : (i64) -> ()
  call @printNewline() : () -> ()
  %kept = memref.load %grown[%c2] : memref<9xi64>
  call @printI64(%kept) : (i64) -> ()
  memref.dealloc %grown : memref<9xi64>
  return
}
