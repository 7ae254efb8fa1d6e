// Every tool tells bytecode by its first bytes, whatever the file is called.
// REQUIRES: jit
// RUN: toy-opt %s --emit-bytecode -o %t.model
// RUN: toy-runner %t.model -e main --entry-point-result=i32 | FileCheck %s
// RUN: toyc %t.model -emit=mlir | FileCheck %s
// RUN: toy-opt %t.model --lower-to-llvm --emit-bytecode | toy-translate --mlir-to-llvmir | FileCheck %s

// CHECK: 42
func.func @main() -> i32 {
  %0 = arith.constant 42 : i32
  return %0 : i32
}
