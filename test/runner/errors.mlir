// Only what the entry reaches is compiled, so each function fails in its own way.

// REQUIRES: jit
// RUN: not toy-runner %s -e unresolvd 2>&1 | FileCheck %s --check-prefix=MISSING
// RUN: not toy-runner %s -e unresolved 2>&1 | FileCheck %s --check-prefix=RESULT
// RUN: not toy-runner %s --entry-point-result=void -e unresolved 2>&1 | FileCheck %s --check-prefix=SYMBOL
// RUN: not toy-runner %s --entry-point-result=void -e argument 2>&1 | FileCheck %s --check-prefix=ARGUMENT
// RUN: not toy-runner %s --entry-point-result=void -e vector 2>&1 | FileCheck %s --check-prefix=VECTOR
// RUN: not toy-runner %s --entry-point-result=void -e wide 2>&1 | FileCheck %s --check-prefix=WIDE
// RUN: not toy-runner %s --entry-point-result=void -e long 2>&1 | FileCheck %s --check-prefix=LONG
// RUN: not toy-runner %s --entry-point-result=void -e huge 2>&1 | FileCheck %s --check-prefix=HUGE
// RUN: not toy-runner %s --entry-point-result=void -e wide --shared-libs=%t.so 2>&1 | FileCheck %s --check-prefix=LIBRARY

// MISSING: error: entry point not found: no 'llvm.func' defines 'unresolvd'
// MISSING: did you mean 'unresolved'?
// LIBRARY: error: cannot load '{{.*}}.so'

llvm.func @defined_nowhere()
// RESULT: errors.mlir:[[@LINE+1]]:1: error: entry point 'unresolved' must return f32
llvm.func @unresolved() {
  // RESULT: note: toy-runner calls it with --entry-point-result=void
  // SYMBOL: errors.mlir:[[@LINE+1]]:3: error: symbol 'defined_nowhere' is not defined
  llvm.call @defined_nowhere() : () -> ()
  llvm.return
}

// ARGUMENT: errors.mlir:[[@LINE+1]]:1: error: entry point 'argument' must take no arguments
llvm.func @argument(%a: i32) {
  llvm.return
}

llvm.func @vector() {
  // VECTOR: errors.mlir:[[@LINE+1]]:8: error: {{.*}} needs the type 'vector<[2]xf32>', but the native back end does not support scalable vectors
  %0 = llvm.mlir.zero : !llvm.struct<(i8, vector<[2]xf32>)>
  llvm.return
}

llvm.func @wide() {
  // WIDE: errors.mlir:[[@LINE+1]]:8: error: {{.*}} needs the type 'i129'
  %0 = llvm.mlir.constant(1 : i129) : i129
  llvm.return
}

llvm.func @long() {
  // LONG: errors.mlir:[[@LINE+1]]:8: error: {{.*}} has a value of more than 65536 scalars
  %0 = llvm.mlir.zero : !llvm.array<65537 x i8>
  llvm.return
}

// HUGE: errors.mlir:[[@LINE+1]]:1: error: {{.*}} needs 4611686018427387904 bytes, which cannot be allocated
llvm.mlir.global internal @table() : !llvm.array<4611686018427387904 x i8>
llvm.func @huge() {
  %0 = llvm.mlir.addressof @table : !llvm.ptr
  llvm.return
}
