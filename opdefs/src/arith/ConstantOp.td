// Constants.
#ifndef ARITH_CONSTANTOP_TD
#define ARITH_CONSTANTOP_TD

include "Base.td"
include "mlir/IR/BuiltinAttributeInterfaces.td"
include "mlir/IR/OpAsmInterface.td"

def Arith_ConstantOp : Op<Arith_Dialect, "constant", [
    ConstantLike, Pure, AllTypesMatch<["value", "result"]>,
    DeclareOpInterfaceMethods<OpAsmOpInterface>]> {
  let summary = "number, or vector or tensor of numbers";
  let description = [{
    The value of a signless integer, an index, a float or an elements attribute. The type of the
    attribute is that of the result.

    ```mlir
    %answer = arith.constant 42 : i32
    %weights = arith.constant dense<[0.25, 0.75]> : tensor<2xf32>
    ```
  }];
  let arguments = (ins TypedAttrInterface:$value);
  let results = (outs AnyType:$result);
  let assemblyFormat = "attr-dict $value";
  let hasVerifier = 1;
}

#endif
