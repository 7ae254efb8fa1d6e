// RUN: toy-tblgen --gen-rust %s | toy-filecheck %s

include "mlir/IR/OpBase.td"

def Demo_Dialect : Dialect { let name = "demo"; }

// CHECK: /// `demo.mix`: mixes two values.
// CHECK: pub struct MixOp(::toy_ir::Op);
// CHECK: pub fn type_(self, ir: &::toy_ir::Ir) -> ::toy_ir::Value {
// CHECK: pub fn other_values(self, ir: &::toy_ir::Ir) -> &[::toy_ir::Value] {
// CHECK: pub fn dialect() -> ::toy_ir::Dialect {
def Demo_MixOp : Op<Demo_Dialect, "mix"> {
  let summary = "mixes two values";
  let arguments = (ins I32:$type, Variadic<I32>:$otherValues);
}
