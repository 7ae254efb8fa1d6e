// RUN: split-file %s %t
// RUN: toy-opt %t/own.mlir --load-dialect %t/Dialects.td --lower-tensors | FileCheck %s
// RUN: not toy-opt %t/bufferized.mlir --load-dialect %t/Dialects.td --lower-tensors 2>&1 | FileCheck %s --check-prefix=ERROR

//--- Dialects.td
include "mlir/IR/OpBase.td"

def Own_Dialect : Dialect { let name = "own"; }
def Buf_Dialect : Dialect { let name = "buf"; let traits = [Bufferized]; }
def Own_UseOp : Op<Own_Dialect, "use"> { let arguments = (ins AnyTensor:$input); }
def Buf_UseOp : Op<Buf_Dialect, "use"> { let arguments = (ins AnyTensor:$input); }

//--- own.mlir
// A dialect without the trait may have a lowering of its own, so its tensors stay.
// CHECK: "own.use"(%arg0) : (tensor<4xf32>) -> ()
func.func @own(%t: tensor<4xf32>) {
  "own.use"(%t) : (tensor<4xf32>) -> ()
  return
}

//--- bufferized.mlir
// ERROR: bufferized.mlir:3:3: error: {{.*}}bufferized
func.func @bufferized(%t: tensor<4xf32>) {
  "buf.use"(%t) : (tensor<4xf32>) -> ()
  return
}
