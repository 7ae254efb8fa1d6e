// The ops on tensors that are not element-wise.
#ifndef TOY_TENSORS_TD
#define TOY_TENSORS_TD

include "arith/Dialect.td"
include "toy/Base.td"
include "mlir/Interfaces/CastInterfaces.td"

def Toy_ConstantOp : Toy_Op<"constant", [ConstantLike, Pure,
                                         DeclareOpInterfaceMethods<ShapeInferenceOpInterface>]> {
  let summary = "tensor literal";
  let description = [{
    Makes a tensor from dense elements. A constant that was folded out of a struct has an unranked
    result, written after `to`, until shapes are inferred.

    ```mlir
    %0 = toy.constant dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf64>
    %1 = toy.constant dense<0.5> : tensor<f64> to tensor<*xf64>
    ```
  }];
  let arguments = (ins F64ElementsAttr:$value);
  let results = (outs F64Tensor:$result);
  let assemblyFormat = "attr-dict $value `` custom<ConstantType>(ref($value), type($result))";
  let verifier = "verify_constant(ir, *op, op.value(ir), op.result(ir).ty(ir))";
}

def Toy_CastOp : Toy_Op<"cast", [Pure, SameOperandsAndResultShape, CastOpInterface,
                                 ShapeInferenceOpInterface]> {
  let summary = "change of what is known of a shape";
  let description = [{
    Gives its operand a type with more or less of its shape. The inliner puts casts between a call's
    arguments and the function's parameters.

    ```mlir
    %0 = toy.constant dense<[1.0, 2.0]> : tensor<2xf64>
    %1 = toy.cast %0 : tensor<2xf64> to tensor<*xf64>
    ```
  }];
  let arguments = (ins F64Tensor:$input);
  let results = (outs F64Tensor:$output);
  let assemblyFormat = "$input attr-dict `:` type($input) `to` type($output)";
}

def Toy_PrintOp : Toy_Op<"print"> {
  let summary = "output of a tensor";
  let description = [{
    Writes each element with six decimals and a space, and a newline after each row of each
    dimension but the last. It also takes a memref, so that it can outlast `lower-to-affine`.

    ```mlir
    %0 = toy.constant dense<[[1.0, 2.0]]> : tensor<1x2xf64>
    toy.print %0 : tensor<1x2xf64>
    ```
  }];
  let arguments = (ins Arg<AnyTypeOf<[F64Tensor, F64MemRef]>, "", [MemRead]>:$input);
  let traits = [MemoryEffects<[MemWrite]>];
  let assemblyFormat = "$input attr-dict `:` type($input)";
  let spelling = Builtin<"print">;
}

def Toy_ReshapeOp : Toy_Op<"reshape", [Pure, DeclareOpInterfaceMethods<Toy_LoopLowering>]> {
  let summary = "same elements in another shape";
  let description = [{
    Lays the elements out again in row-major order, so their number must stay the same. An operand
    of rank 0 fills any shape.

    ```mlir
    %0 = toy.constant dense<[1.0, 2.0, 3.0, 4.0]> : tensor<4xf64>
    %1 = toy.reshape(%0 : tensor<4xf64>) to tensor<2x2xf64>
    ```
  }];
  let arguments = (ins F64Tensor:$input);
  let results = (outs StaticShapeTensorOf<[F64]>:$result);
  let assemblyFormat = "`(` $input `:` type($input) `)` attr-dict `to` type($result)";
  let hasVerifier = 1;
}

def Toy_TransposeOp : Toy_IndexedOp<"transpose", Loops<"A -> A'">> {
  let summary = "reversal of the dimensions";
  let description = [{
    Reverses the order of the dimensions: the element at `[i, j, k]` goes to `[k, j, i]`.

    ```mlir
    %0 = toy.constant dense<[[1.0, 2.0, 3.0]]> : tensor<1x3xf64>
    %1 = toy.transpose(%0 : tensor<1x3xf64>) to tensor<3x1xf64>
    ```
  }];
  let assemblyFormat = "`(` $input `:` type($input) `)` attr-dict `to` type($result)";
  let spelling = Builtin<"transpose">;
}
def : Elementwise<(Toy_TransposeOp $a), (replaceWithValue $a)>;

def Toy_MatMulOp : Toy_IndexedOp<"matmul", Loops<"ik, kj -> ij">> {
  let summary = "matrix product";
  let description = [{
    Multiplies an MxK matrix by a KxN matrix.

    ```mlir
    %0 = toy.constant dense<[[3.0]]> : tensor<1x1xf64>
    %1 = toy.matmul %0, %0 : (tensor<1x1xf64>, tensor<1x1xf64>) -> tensor<1x1xf64>
    ```
  }];
  let arguments = (ins F64Tensor:$lhs, F64Tensor:$rhs);
  let spelling = Builtin<"matmul">;
}
def : Elementwise<(Toy_MatMulOp:$sum $a, $b), (Arith_AddFOp $sum, (Arith_MulFOp $a, $b))>;

def Toy_SumOp : Toy_IndexedOp<"sum", Loops<"A ->">, [FoldsByLowering, Overridable]> {
  let summary = "sum of all elements";
  let description = [{
    Adds the elements up in row-major order. The result has rank 0.

    ```mlir
    %0 = toy.constant dense<[1.0, 2.0]> : tensor<2xf64>
    %1 = toy.sum %0 : (tensor<2xf64>) -> tensor<f64>
    ```
  }];
  let spelling = Builtin<"sum">;
}
def : Elementwise<(Toy_SumOp:$sum $a), (Arith_AddFOp $sum, $a)>;

#endif
