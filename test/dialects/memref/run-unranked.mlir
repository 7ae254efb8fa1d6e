// Unranked memrefs that are made in a loop take no more stack with each iteration, and those that
// outlive their iteration keep their descriptors.
// REQUIRES: jit
// RUN: toy-runner %s -e main --entry-point-result=void | FileCheck %s --match-full-lines
// RUN: toy-opt %s --finalize-memref-to-llvm --convert-func-to-llvm --convert-scf-to-cf | toy-runner -e main --entry-point-result=void | FileCheck %s --match-full-lines
// RUN: toy-opt %s --convert-scf-to-cf --convert-cf-to-llvm --convert-func-to-llvm | toy-runner -e main --entry-point-result=void | FileCheck %s --match-full-lines

!any = memref<*xi8>
!wide = memref<?x1x1x1x1x1x1x1x1x1x1x0xi8>
!wider = memref<?x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x0xi8>

func.func private @printI64(i64)
func.func private @printNewline()

func.func private @print_rows(%any: !any) {
  %c0 = arith.constant 0 : index
  %rows = memref.dim %any, %c0 : !any
  %number = arith.index_cast %rows : index to i64
  call @printI64(%number) : (i64) -> ()
  call @printNewline() : () -> ()
  return
}

func.func private @same(%any: !any) -> !any {
  return %any : !any
}

func.func private @keep(%any: !any, %list: memref<3x!any>, %i: index) {
  memref.store %any, %list[%i] : memref<3x!any>
  return
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %many = arith.constant 1500000 : index
  %bytes = memref.alloc() : memref<1xi8>
  %start = memref.cast %bytes : memref<1xi8> to !any

  // The last three, and one from long ago.
  // CHECK: 1499999
  // CHECK-NEXT: 1499998
  // CHECK-NEXT: 1499997
  // CHECK-NEXT: 3
  %last:4 = scf.for %i = %c0 to %many step %c1
      iter_args(%a = %start, %b = %start, %c = %start, %early = %start) -> (!any, !any, !any, !any) {
    %view = memref.view %bytes[%c0][%i] : memref<1xi8> to !wide
    %cast = memref.cast %view : !wide to !any
    %returned = func.call @same(%cast) : (!any) -> !any
    %far = memref.memory_space_cast %returned : !any to memref<*xi8, 1>
    %new = memref.memory_space_cast %far : memref<*xi8, 1> to !any
    %is_third = arith.cmpi eq, %i, %c3 : index
    %kept = arith.select %is_third, %new, %early : !any
    scf.yield %new, %a, %b, %kept : !any, !any, !any, !any
  }
  call @print_rows(%last#0) : (!any) -> ()
  call @print_rows(%last#1) : (!any) -> ()
  call @print_rows(%last#2) : (!any) -> ()
  call @print_rows(%last#3) : (!any) -> ()

  // A rank too great for a slot, and descriptors that a callee stores.
  // CHECK-NEXT: 1
  // CHECK-NEXT: 0
  %list = memref.alloc() : memref<3x!any>
  %pair:2 = scf.for %i = %c0 to %c3 step %c1 iter_args(%a = %start, %b = %start) -> (!any, !any) {
    %view = memref.view %bytes[%c0][%i] : memref<1xi8> to !wider
    %cast = memref.cast %view : !wider to !any
    func.call @keep(%cast, %list, %i) : (!any, memref<3x!any>, index) -> ()
    %returned = func.call @same(%cast) : (!any) -> !any
    scf.yield %returned, %a : !any, !any
  }
  call @print_rows(%pair#1) : (!any) -> ()
  %first = memref.load %list[%c0] : memref<3x!any>
  call @print_rows(%first) : (!any) -> ()
  return
}
