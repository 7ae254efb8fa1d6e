// The structured ops that state their own loops or body, and the ops within those.
#ifndef LINALG_STRUCTURED_TD
#define LINALG_STRUCTURED_TD

include "linalg/Base.td"

class Linalg_CustomOp<string mnemonic, list<Trait> traits = []>
    : Linalg_StructuredOp<Linalg_Dialect, mnemonic, traits # [DeclareOpInterfaceMethods<Linalg_LinalgOp>]>;

def Linalg_IteratorTypes : TypedArrayAttrBase<Linalg_IteratorTypeAttr, "Iterator type should be an enum.">;

def Linalg_GenericOp : Linalg_CustomOp<"generic", [AttrSizedOperandSegments]>,
    Ops_Described<"any nest of loops", "It states a map for each operand, the kind of each loop, and its body.",
        "%rows: tensor<?x8xf32>, %sums: tensor<?xf32>", [{%0 = linalg.generic {
    indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
    iterator_types = ["parallel", "reduction"]} ins(%rows : tensor<?x8xf32>) outs(%sums : tensor<?xf32>) {
^bb0(%x: f32, %sum: f32):
  %next = arith.addf %sum, %x : f32
  linalg.yield %next : f32
} -> tensor<?xf32>}]> {
  let arguments = !con(Linalg_Operands, (ins AffineMapArrayAttr:$indexing_maps, Linalg_IteratorTypes:$iterator_types,
                                             OptionalAttr<StrAttr>:$doc, OptionalAttr<StrAttr>:$library_call));
  let hasCustomAssemblyFormat = 1;
}

defvar Linalg_Array = AnyTypeOf<[AnyMemRef, AnyRankedTensor]>;

// An op whose results are the types of its tensor `outs`, which its syntax leaves out.
class Linalg_ShortOp<string mnemonic, string name, list<Trait> traits = []> : Linalg_CustomOp<mnemonic, traits> {
  let resultName = name;
  let customSyntax = "SHORT_SYNTAX";
}

def Linalg_MapOp : Linalg_ShortOp<"map", "mapped">,
    Ops_Described<"function of each element",
        "All operands have one shape. The body may be given as the name of one op, which takes the inputs in order.",
        "%a: tensor<8xf32>", "%0 = linalg.map { arith.addf } ins(%a, %a : tensor<8xf32>, tensor<8xf32>) outs(%a : tensor<8xf32>)"> {
  let arguments = (ins Variadic<Linalg_Array>:$inputs, Linalg_Array:$init);
}

def Linalg_ReduceOp : Linalg_ShortOp<"reduce", "reduced", [SameVariadicOperandSize]>,
    Ops_Described<"elements combined along some dimensions",
        "The body may be given as the name of one op, which takes the element so far and then the input's.",
        "%a: tensor<4x8xf32>, %zeros: tensor<4xf32>",
        "%0 = linalg.reduce { arith.addf } ins(%a : tensor<4x8xf32>) outs(%zeros : tensor<4xf32>) dimensions = [1]"> {
  let arguments = (ins Variadic<Linalg_Array>:$inputs, Variadic<Linalg_Array>:$inits, DenseI64ArrayAttr:$dimensions);
}

def Linalg_TransposeOp : Linalg_ShortOp<"transpose", "transposed">,
    Ops_Described<"dimensions in another order", "The permutation names, for each dimension of the output, the input's.",
        "%a: tensor<4x8xf32>, %b: tensor<8x4xf32>",
        "%0 = linalg.transpose ins(%a : tensor<4x8xf32>) outs(%b : tensor<8x4xf32>) permutation = [1, 0]"> {
  let arguments = (ins Linalg_Array:$input, Linalg_Array:$init, DenseI64ArrayAttr:$permutation);
}

def Linalg_BroadcastOp : Linalg_ShortOp<"broadcast", "broadcasted">,
    Ops_Described<"elements repeated along new dimensions", "It lists the dimensions of the output that the input lacks.",
        "%a: tensor<4xf32>, %b: tensor<4x8xf32>",
        "%0 = linalg.broadcast ins(%a : tensor<4xf32>) outs(%b : tensor<4x8xf32>) dimensions = [1]"> {
  let arguments = (ins Linalg_Array:$input, Linalg_Array:$init, DenseI64ArrayAttr:$dimensions);
}

def Linalg_ElementwiseOp : Linalg_CustomOp<"elementwise", [AttrSizedOperandSegments]>,
    Ops_Described<"named function of each element", "With `indexing_maps`, it may transpose or repeat its inputs.",
        "%a: memref<8xf32>", "linalg.elementwise kind=#linalg.elementwise_kind<exp> ins(%a : memref<8xf32>) outs(%a : memref<8xf32>)"> {
  let arguments = !con(Linalg_Operands, (ins Linalg_ElementwiseKindAttr:$kind,
                                             OptionalAttr<AffineMapArrayAttr>:$indexing_maps));
  let customSyntax = "NAMED_SYNTAX";
}

def Linalg_ContractOp : Linalg_CustomOp<"contract", [AttrSizedOperandSegments]>,
    Ops_Described<"sum of products", "Multiplies two inputs, and adds up along each loop that the output's map lacks.",
        "%a: memref<8xf32>, %sum: memref<f32>",
        "linalg.contract indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> ()>]\n" #
        "    ins(%a, %a : memref<8xf32>, memref<8xf32>) outs(%sum : memref<f32>)"> {
  Linalg_Loops loops = Linalg_Loops<"", ", ->", "add(out, mul(cast(a), cast(b)))">;
  let arguments = !con(Linalg_Operands, (ins AffineMapArrayAttr:$indexing_maps, OptionalAttr<Linalg_TypeFnAttr>:$cast));
  let customSyntax = "NAMED_SYNTAX";
}

class Linalg_BodyExample<string noun, string meaning> : Ops_Described<noun, meaning, "%m: memref<8xindex>",
    "linalg.map outs(%m : memref<8xindex>) (%old: index) {\n  %i = linalg.index 0 : index\n  linalg.yield %i : index\n}">;

def Linalg_YieldOp : Linalg_Op<"yield", [Pure, ReturnLike, Terminator]>,
    Linalg_BodyExample<"end of a structured op's body", "Gives an element of each output."> {
  let arguments = (ins Variadic<AnyType>:$values);
  let assemblyFormat = "($values^)? attr-dict (`:` type($values)^)?";
  let hasVerifier = 1;
}

def Linalg_IndexOp : Linalg_Op<"index", [AlwaysSpeculatable, DeclareOpInterfaceMethods<MemoryEffectsOpInterface>]>,
    Linalg_BodyExample<"counter of a loop", "Stands directly in a structured op, whose loops count from the outermost."> {
  let arguments = (ins ConfinedAttr<I64Attr, [IntMinValue<0>]>:$dim);
  let results = (outs Index:$result);
  let assemblyFormat = "$dim attr-dict `:` type($result)";
  let hasVerifier = 1;
  let hasFolder = 1;
}

#endif
