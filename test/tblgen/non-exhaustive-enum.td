// RUN: toy-tblgen --gen-rust %s | FileCheck %s
include "mlir/IR/EnumAttr.td"

// CHECK-NOT: non_exhaustive
// CHECK: pub enum Closed
def Closed : I32Enum<"Closed", "all the cases", [I32EnumCase<"only", 0>]>;

// CHECK: #[non_exhaustive]
// CHECK-NEXT: pub enum Open
def Open : I32Enum<"Open", "some of the cases", [I32EnumCase<"first", 0>]> {
  let nonExhaustive = 1;
}
