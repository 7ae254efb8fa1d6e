// RUN: toy-translate %s --mlir-to-llvmir --split-input-file --verify-diagnostics | FileCheck %s

// Without the second flag, the parts that fail do not stop the others, and no file is written.
// RUN: not toy-translate %s --mlir-to-llvmir --split-input-file 2> %t.err | FileCheck %s
// RUN: FileCheck %s --check-prefix=ERR < %t.err
// RUN: not toy-translate %s --mlir-to-llvmir --split-input-file -o %t.ll
// RUN: not test -e %t.ll

// RUN: echo 'emitc.verbatim "a" CUT emitc.verbatim "b"' \
// RUN:   | toy-translate --mlir-to-cpp --split-input-file=CUT --output-split-marker=JOIN | FileCheck %s --check-prefix=OWN
// OWN: a
// OWN: JOIN
// OWN-NEXT: b

// RUN: printf '// expected-%%s {{nothing}}\n' error | not toy-translate --mlir-to-cpp --verify-diagnostics 2>&1 \
// RUN:   | FileCheck %s --check-prefix=UNMET
// UNMET: <stdin>:1:4: error: expected error "nothing" was not produced

// RUN: not toy-translate %s --mlir-to-object --split-input-file 2>&1 | FileCheck %s --check-prefix=OBJECT
// OBJECT: error: the argument '--mlir-to-object' cannot be used with

// CHECK: define void @same()
llvm.func @same() {
  llvm.return
}

// -----

// ERR: parts.mlir:[[@LINE+2]]:1: error: 'func.func' op cannot be translated
// expected-error @+1 {{cannot be translated to LLVM IR}}
func.func private @high()

// -----

// ERR: parts.mlir:[[@LINE+2]]:1: error: custom op 'nonsense' is unknown
// expected-error @+1 {{custom op 'nonsense' is unknown}}
nonsense

// -----

// CHECK: declare void @same(i32)
llvm.func @same(i32)
