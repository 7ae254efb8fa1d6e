// DEFINE: %{bits} = 32
// DEFINE: %{lower} = toy-opt %s --convert-scf-to-cf --finalize-memref-to-llvm=index-bitwidth=%{bits} \
// DEFINE:   --convert-arith-to-llvm=index-bitwidth=%{bits} --convert-index-to-llvm=index-bitwidth=%{bits} \
// DEFINE:   --convert-ub-to-llvm=index-bitwidth=%{bits} --convert-cf-to-llvm=index-bitwidth=%{bits} \
// DEFINE:   --convert-func-to-llvm=index-bitwidth=%{bits} --reconcile-unrealized-casts
// RUN: %{lower} > %t
// RUN: FileCheck %s --check-prefix=IR --implicit-check-not=unrealized < %t
// RUN: %if jit %{ toy-runner %t -e main --entry-point-result=void | FileCheck %s -DBITS=32 %}
// RUN: %if jit %{ not toy-runner %t -e too_many --entry-point-result=void 2>&1 | FileCheck %s --check-prefix=FULL %}
// RUN: %if lli %{ toy-translate %t --mlir-to-llvmir | %llvm_prefix/bin/llvm-as -o /dev/null %}
// RUN: not toy-opt %s --convert-func-to-llvm=index-bitwidth=24 2>&1 | FileCheck %s --check-prefix=WIDTH
// WIDTH: 'index-bitwidth' must be 0, 8, 16, 32 or 64

// The C library counts bytes in 64 bits whatever an index is.
// IR-DAG: llvm.func @malloc(i64) -> !llvm.ptr
// IR-DAG: llvm.mlir.global private @shape({{.*}}) {{.*}} : !llvm.array<2 x i32>
memref.global "private" @shape : memref<2xindex> = dense<[6, 2]>

func.func private @printI64(i64)
func.func private @printNewline()

// IR-LABEL: llvm.func @print(%arg0: i32)
// IR: llvm.sext %arg0 : i32 to i64
func.func @print(%x: index) {
  %wide = arith.index_cast %x : index to i64
  call @printI64(%wide) : (i64) -> ()
  call @printNewline() : () -> ()
  return
}

// IR-LABEL: llvm.func @forget(
// IR-SAME: %arg1: !llvm.ptr, %arg2: i32, %arg3: i32, %arg4: i32, %arg5: i32, %arg6: i32) -> !llvm.struct<(i32, ptr)>
func.func @forget(%m: memref<?x?xindex>) -> memref<*xindex> {
  %any = memref.cast %m : memref<?x?xindex> to memref<*xindex>
  return %any : memref<*xindex>
}

// IR-LABEL: llvm.func @poison() -> i32
// IR-NEXT: llvm.mlir.poison : i32
func.func @poison() -> index {
  %0 = ub.poison : index
  return %0 : index
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = index.constant 3
  %c4 = index.constant 4
  // CHECK: [[BITS]]
  %bits = index.sizeof
  call @print(%bits) : (index) -> ()
  // CHECK-NEXT: -2
  %minus = index.constant -7
  %quotient = index.floordivs %minus, %c4
  call @print(%quotient) : (index) -> ()

  %m = memref.alloc(%c3, %c4) {alignment = 64} : memref<?x?xindex>
  scf.for %i = %c0 to %c3 step %c1 {
    scf.for %j = %c0 to %c4 step %c1 {
      %row = arith.muli %i, %c4 : index
      %x = arith.addi %row, %j : index
      memref.store %x, %m[%i, %j] : memref<?x?xindex>
    }
  }

  // Through unranked descriptors.
  // CHECK-NEXT: {{^}}2
  // CHECK-NEXT: {{^}}4
  // CHECK-NEXT: {{^}}9
  %any = call @forget(%m) : (memref<?x?xindex>) -> memref<*xindex>
  %rank = memref.rank %any : memref<*xindex>
  call @print(%rank) : (index) -> ()
  %columns = memref.dim %any, %c1 : memref<*xindex>
  call @print(%columns) : (index) -> ()
  %twin = memref.alloc(%c3, %c4) : memref<?x?xindex>
  %any_twin = call @forget(%twin) : (memref<?x?xindex>) -> memref<*xindex>
  memref.copy %any, %any_twin : memref<*xindex> to memref<*xindex>
  %copied = memref.load %twin[%c2, %c1] : memref<?x?xindex>
  call @print(%copied) : (index) -> ()

  // CHECK-NEXT: {{^}}7
  %shape = memref.get_global @shape : memref<2xindex>
  %list = memref.cast %shape : memref<2xindex> to memref<?xindex>
  %reshaped = memref.reshape %any(%list) : (memref<*xindex>, memref<?xindex>) -> memref<*xindex>
  %tall = memref.cast %reshaped : memref<*xindex> to memref<?x?xindex>
  %moved = memref.load %tall[%c3, %c1] : memref<?x?xindex>
  call @print(%moved) : (index) -> ()

  // A view that runs backwards, copied by its strides and then grown.
  // CHECK-NEXT: {{^}}5
  %back = memref.subview %m[2, 1] [3, 1] [-1, 1] : memref<?x?xindex> to memref<3xindex, strided<[?], offset: ?>>
  %column = memref.alloc() : memref<3xindex>
  memref.copy %back, %column : memref<3xindex, strided<[?], offset: ?>> to memref<3xindex>
  %longer = memref.realloc %column(%c4) : memref<3xindex> to memref<?xindex>
  %kept = memref.load %longer[%c1] : memref<?xindex>
  call @print(%kept) : (index) -> ()
  memref.dealloc %any : memref<*xindex>
  return
}

// The product of these sizes would wrap around to zero.
// FULL: a memref could not be allocated
func.func @too_many() {
  %n = arith.constant 16384 : index
  %c16 = arith.constant 16 : index
  %m = memref.alloc(%n, %n, %c16) : memref<?x?x?xi8>
  return
}

// REDEFINE: %{bits} = 16
// RUN: %if jit %{ %{lower} | toy-runner -e main --entry-point-result=void | FileCheck %s -DBITS=16 %}
// REDEFINE: %{bits} = 0
// RUN: %if jit %{ %{lower} | toy-runner -e main --entry-point-result=void | FileCheck %s -DBITS=64 %}
