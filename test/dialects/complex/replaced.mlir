// Our lowerings do not take a user's op for the one whose name it has.
// DEFINE: %{opt} = toy-opt %s --load-dialect=%S/Inputs/Own.td
// RUN: %{opt} --convert-complex-to-standard --convert-complex-to-llvm --convert-index-to-llvm --convert-to-llvm | FileCheck %s
// RUN: not %{opt} --lower-to-llvm 2>&1 | FileCheck %s --check-prefix=ERROR
// RUN: not %{opt} --lower-to-emitc 2>&1 | FileCheck %s --check-prefix=ERROR

// CHECK: "complex.add"
// CHECK: "index.add"
// ERROR: failed to legalize operation 'complex.add'
func.func @own(%x: f32, %i: index) -> (f32, index) {
  %0 = "complex.add"(%x, %x) : (f32, f32) -> f32
  %1 = "index.add"(%i, %i) : (index, index) -> index
  return %0, %1 : f32, index
}
