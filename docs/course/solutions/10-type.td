// Finish a type for queues. It has a capacity, which is an "unsigned", and the "Type" of its elements,
// and is written so:
//
//   !box.queue<8 of f64>

include "mlir/IR/OpBase.td"

def Box_Dialect : Dialect { let name = "box"; }

def Box_QueueType : TypeDef<Box_Dialect, "Queue"> {
  let mnemonic = "queue";
  let parameters = (ins "unsigned":$capacity, "Type":$element);
  let assemblyFormat = "`<` $capacity `of` $element `>`";
}

// RUN: toy-opt %S/../Inputs/10-type.mlir --load-dialect=%s | FileCheck %s
// CHECK: @flat(!box.queue<8 of f64>)
// CHECK: @nested(!box.queue<2 of !box.queue<100 of i1>>)
