// Structs. Each is a literal, so after inlining every access folds to a constant.
#ifndef TOY_STRUCTS_TD
#define TOY_STRUCTS_TD

include "toy/Base.td"

def Toy_StructConstantOp : Toy_Op<"struct_constant", [ConstantLike, Pure]> {
  let summary = "struct literal";
  let description = [{
    Makes a struct from an array that holds dense elements for each tensor field, and another array
    for each struct field.

    ```mlir
    %0 = toy.struct_constant [dense<[1.0, 2.0]> : tensor<2xf64>] : !toy.struct<tensor<*xf64>>
    ```
  }];
  let arguments = (ins ArrayAttr:$value);
  let results = (outs Toy_StructType:$output);
  let assemblyFormat = "$value attr-dict `:` qualified(type($output))";
  let verifier = "verify_constant(ir, *op, op.value(ir), op.output(ir).ty(ir))";
}

def Toy_StructAccessOp : Toy_Op<"struct_access", [Pure]> {
  let summary = "field of a struct";
  let description = [{
    Reads the field at a position, counted from 0.

    ```mlir
    toy.func @second(%pair: !toy.struct<tensor<*xf64>, tensor<*xf64>>) -> tensor<*xf64> {
      %0 = toy.struct_access %pair[1] : !toy.struct<tensor<*xf64>, tensor<*xf64>> -> tensor<*xf64>
      toy.return %0 : tensor<*xf64>
    }
    ```
  }];
  let arguments = (ins Toy_StructType:$input, I64Attr:$index);
  let results = (outs Toy_Type:$output);
  let assemblyFormat = "$input `[` $index `]` attr-dict `:` qualified(type($input)) `->` type($output)";
  let hasVerifier = 1;
  let folder = "Some((*constants[0]?.as_array(ir)?.get(op.index(ir) as usize)?).into())";
}

#endif
