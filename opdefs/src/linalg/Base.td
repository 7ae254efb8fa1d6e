// The linalg dialect itself, and what its ops are made from. A file that adds a named op includes it.
#ifndef LINALG_BASE_TD
#define LINALG_BASE_TD

include "Shared.td"
include "bufferization/Interfaces.td"
include "shaped/Destination.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpAsmInterface.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Linalg_Dialect : Dialect {
  let name = "linalg";
  let summary = "Nests of loops over whole tensors and buffers";
  let description = [{
    A *structured* op is a nest of loops, a map from those to the indices of each operand, and a body that works on
    single elements. The bounds of the loops follow from the operands' shapes. It changes its `outs` if they are
    memrefs, and gives changed copies as results if they are tensors.
  }];
  let rustPath = "::toy_opdefs::linalg";
  let traits = [Bufferized, ExactFormats, Inlinable, Replaceable];
  let dependentDialects = ["::toy_opdefs::affine::dialect", "::toy_opdefs::bufferization::dialect",
                           "::toy_opdefs::math::dialect"];
  let materializer = "crate::arith::materialize(builder, value, ty)";
}

class Linalg_Enum<string name, string meaning, list<string> words>
    : I32EnumAttr<name, "", !foreach(n, !range(words), I32EnumAttrCase<words[n], n>)> {
  let description = meaning;
  let rustPath = "::toy_opdefs::linalg";
}

defvar Linalg_UnaryNames = ["exp", "log", "abs", "ceil", "floor", "negf", "reciprocal", "round", "sqrt", "rsqrt",
                            "square", "tanh", "erf"];
defvar Linalg_BinaryNames = ["add", "sub", "mul", "div", "div_unsigned", "max_signed", "min_signed", "max_unsigned",
                             "min_unsigned", "powf"];

def Linalg_IteratorType : Linalg_Enum<"IteratorType", "Whether the steps of a loop write different elements.",
                                      ["parallel", "reduction"]>;
def Linalg_TypeFn : Linalg_Enum<"TypeFn", "How integers are read where an operand is converted.",
                                ["cast_signed", "cast_unsigned"]>;
def Linalg_UnaryFn : Linalg_Enum<"UnaryFn", "A function of one float.", Linalg_UnaryNames>;
def Linalg_BinaryFn : Linalg_Enum<"BinaryFn", "A function of two numbers.", Linalg_BinaryNames>;
def Linalg_TernaryFn : Linalg_Enum<"TernaryFn", "A function of three values.", ["select"]>;
def Linalg_ElementwiseKind : Linalg_Enum<"ElementwiseKind", "A function of one, two or three elements.",
                                         Linalg_UnaryNames # Linalg_BinaryNames # ["select"]>;

let assemblyFormat = "`<` $value `>`" in {
  def Linalg_IteratorTypeAttr : EnumAttr<Linalg_Dialect, Linalg_IteratorType, "iterator_type">;
  def Linalg_TypeFnAttr : EnumAttr<Linalg_Dialect, Linalg_TypeFn, "type_fn">;
  def Linalg_UnaryFnAttr : EnumAttr<Linalg_Dialect, Linalg_UnaryFn, "unary_fn">;
  def Linalg_BinaryFnAttr : EnumAttr<Linalg_Dialect, Linalg_BinaryFn, "binary_fn">;
  def Linalg_TernaryFnAttr : EnumAttr<Linalg_Dialect, Linalg_TernaryFn, "ternary_fn">;
  def Linalg_ElementwiseKindAttr : EnumAttr<Linalg_Dialect, Linalg_ElementwiseKind, "elementwise_kind">;
}

def Linalg_LinalgOp : OpInterface<"LinalgOp"> {
  let description = [{
    A structured op. Its last group of operands is its `outs`, and its one block takes an element of each operand.
    The defaults follow its `Linalg_Loops`.
  }];
  let rustPath = "::toy_opdefs::linalg";
  let methods = [
    InterfaceMethod<"Its loops and maps, or why its operands and attributes give it none.",
                    "Result<LoopNest>", "loop_nest", (ins), [{ loops::declared(ir, op) }]>
  ];
}

class Linalg_Op<string mnemonic, list<Trait> traits = []> : Op<Linalg_Dialect, mnemonic, traits>;

class Linalg_Model<Interface interface> : InterfaceModel<interface, "::toy_opdefs::linalg::Structured">;

class Linalg_StructuredOp<Dialect dialect, string mnemonic, list<Trait> traits>
    : Op<dialect, mnemonic, traits # [
        SingleBlockImplicitTerminator<"linalg.yield">, RecursiveMemoryEffects, RecursivelySpeculatable, HasDestination<>,
        Linalg_Model<MemoryEffectsOpInterface>, Linalg_Model<ConditionallySpeculatable>,
        Linalg_Model<BufferizableOpInterface>, Linalg_Model<OpAsmOpInterface>]> {
  let results = (outs Variadic<AnyRankedTensor>:$result_tensors);
  let regions = (region SizedRegion<1>:$region);
  let verifier = "::toy_opdefs::linalg::verify_structured";
  let canonicalizers = ["::toy_opdefs::linalg::simplify_structured"];
}

defvar Linalg_Operands = (ins Variadic<AnyType>:$inputs, Variadic<AnyShaped>:$outputs);

// `order` has a letter for each loop, outermost first; a capital is a reduction. `indices` has a list of those for
// each operand, as in "iK, Kj -> ij". In it, `(hI)` stands for `h * stride + I * dilation`, with the next of the
// op's `strides` and `dilations`. A `*` in either stands for a parallel loop along each dimension of the output.
//
// `body` gives an element of the output from `out`, that element so far, and the inputs `a`, `b` and so on. It calls
// the functions of `ElementwiseKind`, and `cast`, `cast_signed` or `cast_unsigned` to the output's element type or
// to a second argument, a type. `cast` follows the op's attribute of that name. It may also hold `index(n)` and
// numbers, which have 64 bits.
class Linalg_Loops<string letters, string lists, string element> : Annotation {
  string order = letters;
  string indices = lists;
  string body = element;
  assert !match(lists, "^[A-Za-z()*, ]*->[A-Za-z* ]*$"), "'" # lists # "' does not list indices as in \"iK, Kj -> ij\"";
}

// A structured op whose loops and body follow from its name.
class Linalg_NamedOpOf<Dialect dialect, string mnemonic, Linalg_Loops nest, dag attributes = (ins)>
    : Linalg_StructuredOp<dialect, mnemonic, [AttrSizedOperandSegments, Linalg_LinalgOp]> {
  Linalg_Loops loops = nest;
  let arguments = !con(Linalg_Operands, attributes);
  let customSyntax = "::toy_opdefs::linalg::NAMED_SYNTAX";
}

// A type with so many dimensions of any size.
class Linalg_BufferType<int rank, string element> {
  string text = "memref<" # !interleave(!listsplat("?x", rank), "") # element # ">";
}

// Its example has an operand of each of these types, of which the last is the output.
class Linalg_NamedOp<string mnemonic, string noun, string meaning, Linalg_Loops nest, list<string> types,
                     dag attributes = (ins)>
    : Linalg_NamedOpOf<Linalg_Dialect, mnemonic, nest, attributes>,
      Ops_Described<noun, meaning # "\n\n    Its indices are `" # nest.indices # "`, and its body is `" # nest.body # "`.",
          !interleave(!foreach(n, !range(types), "%a" # n # ": " # types[n]), ", "),
          "linalg." # mnemonic # " ins(" # !interleave(!foreach(n, !range(!tail(types)), "%a" # n), ", ") # " : " #
          !interleave(!foreach(n, !range(!tail(types)), types[n]), ", ") # ")\n    outs(%a" # !size(!tail(types)) #
          " : " # types[!size(!tail(types))] # ")">;

#endif
