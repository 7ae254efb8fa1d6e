// What the ops of the Toy dialect are made from. A file that adds an op to the language includes it.
#ifndef TOY_BASE_TD
#define TOY_BASE_TD

include "mlir/IR/PatternBase.td"
include "mlir/Interfaces/ShapeInferenceInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Toy_Dialect : Dialect {
  let name = "toy";
  let summary = "The Toy language of MLIR's tutorial: tensors of 64-bit floats";
  let rustPath = "::toy_opdefs::toy";
  let traits = [ExactFormats, Inlinable];
}

def Toy_StructType : TypeDef<Toy_Dialect, "Struct"> {
  let mnemonic = "struct";
  let summary = "Toy struct type";
  let description = "A list of tensors and other structs, as in `!toy.struct<tensor<*xf64>>`.";
  let parameters = (ins ArrayRefParameter<"Type">:$fields);
  let assemblyFormat = "`<` $fields `>`";
  let genVerifyDecl = 1;
}

def Toy_Type : AnyTypeOf<[F64Tensor, Toy_StructType]>;

// How the language spells an op: between its two operands, where a higher precedence binds more
// tightly, or as a function.
class Spelling : Annotation;
class Infix<string text, int binding> : Spelling {
  string symbol = text;
  int precedence = binding;
  assert !match(text, "^[^A-Za-z0-9_# ]"),
         "an operator starts with punctuation other than '#'; spell a word with Builtin";
  assert !match(text, "^[^,;)}]"),
         "an operator cannot start with ',', ';', ')' or '}', which end an expression";
}
class Builtin<string text> : Spelling { string name = text; }

class Toy_Op<string mnemonic, list<Trait> traits = []> : Op<Toy_Dialect, mnemonic, traits> {
  Spelling spelling = ?;
}

// An op that combines two tensors of one shape, element by element.
class Toy_ElementwiseOp<string mnemonic>
    : Toy_Op<mnemonic, [Pure, SameOperandsAndResultShape, ShapeInferenceOpInterface]> {
  let description = [{
    Combines the elements of two tensors of one shape. One type stands for all three if they are equal.

    ```mlir
    %0 = toy.constant dense<[1.0, 2.0]> : tensor<2xf64>
    %1 = toy.}] # mnemonic # [{ %0, %0 : tensor<2xf64>
    ```
  }];
  let arguments = (ins F64Tensor:$lhs, F64Tensor:$rhs);
  let results = (outs F64Tensor:$result);
  let assemblyFormat = [{
    $lhs `,` $rhs attr-dict `:` custom<SameOrFunctionalType>(type($lhs), type($rhs), type($result))
  }];
}

// Says how an element of an op's result follows from the elements of its operands.
class Elementwise<dag op, dag element> : Pat<op, element> { let set = "toy-elementwise"; }

def Toy_LoopLowering : OpInterface<"LoopLowering"> {
  let description = "A Toy op that writes its own loops, because it is not element-wise.";
  let methods = [
    MutatingInterfaceMethod<"Fills the memref `output` from a memref for each operand.",
                            "()", "lower_to_loops", (ins "&[Value]":$inputs, "Value":$output)>
  ];
}

// An op whose shape and loops come from two hooks.
class Toy_LoopOp<string mnemonic>
    : Toy_Op<mnemonic, [Pure, DeclareOpInterfaceMethods<ShapeInferenceOpInterface>,
                        DeclareOpInterfaceMethods<Toy_LoopLowering>]> {
  let results = (outs F64Tensor:$result);
  let verifier = "::toy_opdefs::toy::verify_shape(ir, *op)";
}

#endif
