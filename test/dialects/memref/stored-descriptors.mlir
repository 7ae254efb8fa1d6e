// A descriptor that no slot can take goes on the heap, until its scope or its function ends.
// REQUIRES: jit
// RUN: toy-opt %s --lower-to-llvm | FileCheck %s
// DEFINE: %{run} = env MALLOC_PERTURB_=165 toy-runner --entry-point-result=i64 | FileCheck %s --check-prefix=VALUE
// RUN: cat %s | %{run}
// RUN: toy-opt %s --convert-scf-to-cf --finalize-memref-to-llvm --convert-func-to-llvm | %{run}
// RUN: toy-opt %s --convert-func-to-llvm --finalize-memref-to-llvm | %{run}

// CHECK-LABEL: llvm.func @second
// CHECK: llvm.cond_br
// CHECK-NOT: llvm.alloca
// CHECK: llvm.call @memref.keep
// CHECK-NOT: llvm.alloca
// CHECK: llvm.call @memref.release
// CHECK-NEXT: llvm.return
func.func @second(%m: memref<8xf32>) -> memref<*xf32> {
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %all = memref.alloca() : memref<8xmemref<*xf32>>
  scf.for %i = %c1 to %c8 step %c1 {
    %view = memref.reinterpret_cast %m to offset: [0], sizes: [%i], strides: [1] : memref<8xf32> to memref<?xf32>
    %any = memref.cast %view : memref<?xf32> to memref<*xf32>
    memref.store %any, %all[%i] : memref<8xmemref<*xf32>>
  }
  %c2 = arith.constant 2 : index
  %second = memref.load %all[%c2] : memref<8xmemref<*xf32>>
  return %second : memref<*xf32>
}

// CHECK-LABEL: llvm.func @main
// CHECK: llvm.intr.stacksave
// CHECK: llvm.call @memref.keep
// CHECK: llvm.call @memref.release
// CHECK-NEXT: llvm.intr.stackrestore
// VALUE: {{^}}2{{$}}
func.func @main() -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %m = memref.alloca() : memref<8xf32>
  %cell = memref.alloca() : memref<memref<*xf32>>
  %second = call @second(%m) : (memref<8xf32>) -> memref<*xf32>
  scf.for %i = %c0 to %c8 step %c1 {
    memref.alloca_scope {
      %any = memref.cast %m : memref<8xf32> to memref<*xf32>
      memref.store %any, %cell[] : memref<memref<*xf32>>
    }
  }
  %size = memref.dim %second, %c0 : memref<*xf32>
  %result = arith.index_cast %size : index to i64
  return %result : i64
}
