// What the flags write, and what they refuse. opt-driver/tests/editors tests the grammars themselves.

// RUN: toy-tblgen --gen-tree-sitter %s %s && cd tree-sitter-mlir && test -s queries/highlights.scm \
// RUN:   && test -s tree-sitter.json && FileCheck %s < src/grammar.json
// CHECK: "name": "mlir"
// CHECK: "builtin_module_op":
// CHECK: "demo_wait_op":
// CHECK-NOT: "demo_wait_op_2":

// RUN: toy-tblgen --gen-toy-tree-sitter -o %t/a/b < %s && FileCheck %s --check-prefix=TOY < %t/a/b/src/grammar.json
// TOY: "name": "toy"
// TOY-NOT: binary_expression

// RUN: not toy-tblgen --gen-tree-sitter %s %t/missing.td -o %t/none 2>&1 | FileCheck %s --check-prefix=MISSING
// RUN: test ! -e %t/none
// MISSING: error: {{.*}}missing.td

// RUN: not toy-tblgen --gen-tree-sitter %s -o %s 2>&1 | FileCheck %s --check-prefix=FOLDER
// FOLDER: error: cannot create '{{.*}}src'

// If one file cannot be written, the others stay as they were.
// RUN: mkdir -p %t/old/src %t/old/tree-sitter.json && echo old > %t/old/src/grammar.json
// RUN: not toy-tblgen --gen-tree-sitter %s -o %t/old 2>&1 | FileCheck %s --check-prefix=FILE
// RUN: grep -qx old %t/old/src/grammar.json && find %t/old -type f | count 1
// FILE: error: cannot write to '{{.*}}tree-sitter.json'

// RUN: not toy-tblgen --dump-json %s %s 2>&1 | FileCheck %s --check-prefix=SEVERAL
// SEVERAL: error: only a tree-sitter grammar can be made from several files

include "mlir/IR/OpBase.td"

def Demo : Dialect { let name = "demo"; }
def WaitOp : Op<Demo, "wait"> { let assemblyFormat = "attr-dict"; }
