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

// How the language spells an op: between its two operands or before its only one, where a higher
// precedence binds more tightly, or as a function.
class Spelling : Annotation;
class Toy_Operator<string text, int binding> : Spelling {
  string symbol = text;
  int precedence = binding;
  assert !match(text, "^[^A-Za-z0-9_# ]"),
         "an operator starts with punctuation other than '#'; spell a word with Builtin";
  assert !match(text, "^[^,;)}]"),
         "an operator cannot start with ',', ';', ')' or '}', which end an expression";
}
class Infix<string text, int binding> : Toy_Operator<text, binding>;
class Prefix<string text, int binding = 45> : Toy_Operator<text, binding> {
  assert !eq(!find("([{", !substr(text, 0, 1)), -1),
         "a prefix operator cannot start with a bracket, as an operand does";
}
class Builtin<string text> : Spelling { string name = text; }

class Toy_Op<string mnemonic, list<Trait> traits = []> : Op<Toy_Dialect, mnemonic, traits> {
  Spelling spelling = ?;
}

def Toy_HasLoops : NativeOpTrait<"HasLoops", [
    InterfaceModel<ShapeInferenceOpInterface, "::toy_opdefs::toy::HasLoops">]>, Marker {
  let description = "A Toy op whose shape and loops follow from its `Loops`, or else are element-wise.";
  let verifier = "::toy_opdefs::toy::verify_shape";
}

// An op that computes one tensor, with an `Elementwise` pattern for the body of its loops.
class Toy_ComputedOp<string mnemonic, list<Trait> more>
    : Toy_Op<mnemonic, !listconcat([Pure, Toy_HasLoops], more)> {
  let results = (outs F64Tensor:$result);
  let assemblyFormat = "operands attr-dict `:` functional-type(operands, results)";
  let folder = !if(!empty(!filter(trait, more, !eq(trait, FoldsByLowering))), "",
                   "::toy_opdefs::toy::fold_elements");
}

// An op that maps each element of one tensor.
class Toy_UnaryOp<string mnemonic, list<Trait> more = []> : Toy_ComputedOp<mnemonic, more> {
  let description = [{
    Maps each element of a tensor. One type stands for both if they are equal.

    ```mlir
    %0 = toy.constant dense<[1.0, 2.0]> : tensor<2xf64>
    %1 = toy.}] # mnemonic # [{ %0 : tensor<2xf64>
    ```
  }];
  let arguments = (ins F64Tensor:$input);
  let assemblyFormat = "$input attr-dict `:` custom<SameOrFunctionalType>(type($input), type($result))";
}

// An op that combines two tensors, element by element.
class Toy_ElementwiseOp<string mnemonic, list<Trait> more = []> : Toy_ComputedOp<mnemonic, more> {
  let description = [{
    Combines the elements of two tensors of one shape. One of rank 0 spreads over the other's shape.
    One type stands for all three if they are equal.

    ```mlir
    %0 = toy.constant dense<[1.0, 2.0]> : tensor<2xf64>
    %1 = toy.}] # mnemonic # [{ %0, %0 : tensor<2xf64>
    ```
  }];
  let arguments = (ins F64Tensor:$lhs, F64Tensor:$rhs);
  let assemblyFormat = [{
    $lhs `,` $rhs attr-dict `:` custom<SameOrFunctionalType>(type($lhs), type($rhs), type($result))
  }];
}

// The dimensions of each operand and of the result, as in "ik, kj -> ij". A small letter is one
// dimension, a capital is any number of them, and `A'` is those of `A` in reverse. If the result lacks
// some, its elements begin as `start`, and the body runs for each index of those.
class Loops<string text, string first = "0.0"> : Annotation {
  string indices = text;
  string start = first;
  defvar letters = " *[a-z]*([A-Z]'?)?[a-z]* *";
  assert !match(text, "^" # letters # "(," # letters # ")*->" # letters # "$"),
         "'" # text # "' does not list dimensions as in \"ik, kj -> ij\", with one capital at most in each list";
  defvar arrow = !find(text, "->");
  assert !empty(!filter(at, !range(!add(arrow, 2), !size(text)),
                        !and(!match(!substr(text, at, 1), "[A-Za-z]"),
                             !or(!gt(!find(text, !substr(text, at, 1)), arrow),
                                 !ne(!find(text, !substr(text, at, 1), !add(at, 1)), -1))))),
         "in '" # text # "', each letter of the result must be an operand's, and stand once";
  assert !match(first, "^-?([0-9]+([.][0-9]*)?(e[-+]?[0-9]+)?|inf)$"), "'" # first # "' is not a number";
}

// An op whose shape rule, checks and loops follow from its `Loops`.
class Toy_IndexedOp<string mnemonic, Loops nest, list<Trait> more = []>
    : Toy_ComputedOp<mnemonic, more> {
  Loops loops = nest;
  let arguments = (ins F64Tensor:$input);
  assert !eq(!size(!filter(at, !range(!size(arguments)), !isa<TypeConstraint>(!getdagarg<Constraint>(arguments, at)))),
             !add(!sub(!size(nest.indices), !size(!subst(",", "", nest.indices))), 1)),
         "'" # nest.indices # "' must have one list for each operand in the op's 'arguments'";
}

// Says how an element of an op's result follows from the elements of its operands. Where the result
// lacks some dimensions, its name stands for the element so far.
class Elementwise<dag op, dag element> : Pat<op, element> { let set = "toy-elementwise"; }

def Toy_LoopLowering : OpInterface<"LoopLowering"> {
  let description = "A Toy op that writes its own loops, because `Loops` cannot state them.";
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
  let verifier = "::toy_opdefs::toy::verify_shape";
}

#endif
