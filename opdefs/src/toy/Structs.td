// Structs. After inlining, every access goes straight to the field, and no struct is left.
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

def Toy_StructCreateOp : Toy_Op<"struct_create", [Pure, Overridable]> {
  let summary = "struct of computed values";
  let description = [{
    Makes a struct from a value for each field, which may know more of its shape than the field does.

    ```mlir
    %0 = toy.constant dense<[1.0, 2.0]> : tensor<2xf64>
    %1 = toy.struct_create %0 : (tensor<2xf64>) -> !toy.struct<tensor<*xf64>>
    ```
  }];
  let arguments = (ins Variadic<Toy_Type>:$fields);
  let results = (outs Toy_StructType:$output);
  let assemblyFormat = "$fields attr-dict `:` functional-type($fields, $output)";
  let hasVerifier = 1;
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
  let canonicalizers = ["take_field"];
}

#endif
