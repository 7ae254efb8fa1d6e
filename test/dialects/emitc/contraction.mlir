// A product is rounded before it is added, even by a compiler that could fuse the two.
// REQUIRES: gcc, system-linux
// DEFINE: %{compile} = toy-translate --mlir-to-cpp \
// DEFINE:   | gcc -O2 $(uname -m | sed -n 's/x86_64/-mfma/p') -Wall -Werror -S -x c - -o -
// RUN: toy-opt %s --lower-to-emitc | %{compile} | FileCheck %s
// RUN: toy-opt %s --convert-to-emitc | %{compile} | FileCheck %s

// CHECK-LABEL: scale:
// CHECK-NOT: fmadd
// CHECK: mul
// CHECK-NOT: fmadd
func.func @scale(%a: f64, %x: f64, %y: f64) -> f64 {
  %0 = arith.mulf %a, %x : f64
  %1 = arith.addf %0, %y : f64
  return %1 : f64
}
