// RUN: not toy-opt %s -split-input-file > %t.out 2> %t.err
// RUN: FileCheck %s < %t.out
// RUN: FileCheck %s --check-prefix=ERR < %t.err
// RUN: echo 'module @a {} CUT module @b {}' | toy-opt --split-input-file=CUT --output-split-marker=JOIN | FileCheck %s --check-prefix=OWN
// OWN: module @a
// OWN: JOIN
// OWN-NEXT: module @b

// CHECK: @same()
func.func private @same()

// ERR: split.mlir:[[@LINE+1]]:1: warning: near miss with file split marker
// ----

// -----

// CHECK: {{^// -+$}}
// ERR: split.mlir:[[@LINE+1]]:1: error:
nonsense

// -----

// CHECK-NEXT: {{^// -+$}}
// CHECK: @same(i32)
func.func private @same(i32)
