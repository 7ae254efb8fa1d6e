// A buffer has the alignment that it asks for, wherever it ends up.
// REQUIRES: gcc, g++
// RUN: toy-opt %s --lower-to-emitc | toy-translate --mlir-to-cpp > whole.c
// RUN: bash %S/Inputs/link.sh whole.c %S/Inputs/aligned.c
// RUN: toy-opt %s --convert-to-emitc > steps.mlir
// RUN: toy-translate --mlir-to-cpp steps.mlir > steps.c
// RUN: LANGUAGES=c11 bash %S/Inputs/link.sh steps.c %S/Inputs/aligned.c -include stdint.h
// RUN: toy-translate --mlir-to-cpp --declare-variables-at-top steps.mlir | FileCheck %s

// CHECK: #include <stdalign.h>
// CHECK: alignas(2048) int8_t v{{[0-9]+}}[5];

memref.global "private" @hidden : memref<5xi8> = dense<1> {alignment = 2048}
memref.global constant @table : memref<5xi8> = dense<7> {alignment = 2048}
// C refuses an alignment that is less than the type's own.
memref.global @loose : memref<2xf64> = uninitialized {alignment = 2}

func.func private @check(memref<5xi8>)
func.func private @check_large(memref<300000xi8>)

func.func @run() {
  %hidden = memref.get_global @hidden : memref<5xi8>
  call @check(%hidden) : (memref<5xi8>) -> ()
  %table = memref.get_global @table : memref<5xi8>
  call @check(%table) : (memref<5xi8>) -> ()
  %small = memref.alloca() {alignment = 2048} : memref<5xi8>
  call @check(%small) : (memref<5xi8>) -> ()
  %large = memref.alloca() {alignment = 2048} : memref<300000xi8>
  call @check_large(%large) : (memref<300000xi8>) -> ()
  %heap = memref.alloc() {alignment = 2048} : memref<5xi8>
  call @check(%heap) : (memref<5xi8>) -> ()
  memref.dealloc %heap : memref<5xi8>
  return
}
