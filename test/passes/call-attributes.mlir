// How a call passes its arguments and takes its result survives lowering.
// RUN: toy-opt %s --convert-func-to-llvm | FileCheck %s

// CHECK: llvm.call %{{.*}} : !llvm.ptr, (i8 {llvm.signext}) -> (i8 {llvm.zeroext})
func.func @through(%f: (i8) -> i8, %x: i8) -> i8 {
  %r = call_indirect %f(%x) {arg_attrs = [{llvm.signext}], res_attrs = [{llvm.zeroext}]} : (i8) -> i8
  return %r : i8
}
