// The vector dialect itself, and what its ops share.
#ifndef VECTOR_BASE_TD
#define VECTOR_BASE_TD

include "Shared.td"
include "arith/Base.td"
include "bufferization/Interfaces.td"
include "memref/Interfaces.td"
include "shaped/Destination.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"

def Vector_Dialect : Dialect {
  let name = "vector";
  let summary = "Small arrays as values, as in a machine's registers";
  let description = [{
    A vector has a static shape of any rank. A size in brackets, as in `vector<[4]xf32>`, is *scalable*: it is
    multiplied by a number that the machine decides. The ops of `arith` and `math` work on vectors too.
  }];
  let rustPath = "::toy_opdefs::vector";
  let traits = [Bufferized, ExactFormats, Inlinable, Replaceable];
  let dependentDialects = ["::toy_opdefs::bufferization::dialect"];
  let initializer = "context.attach::<::toy_ir::interfaces::OpAsmOpInterface, crate::arith::MulIOp>()";
  let materializer = "crate::arith::materialize(builder, value, ty)";
}

class Vector_Enum<string name, string noun, list<string> words>
    : I32EnumAttr<name, noun, !foreach(n, !range(words), I32EnumAttrCase<words[n], n>)> {
  let rustPath = "::toy_opdefs::vector";
}

def Vector_CombiningKind : Vector_Enum<"CombiningKind", "Kind of combining function for contractions and reductions",
    ["add", "mul", "minui", "minsi", "minnumf", "maxui", "maxsi", "maxnumf", "and", "or", "xor", "minimumf", "maximumf"]>;
def Vector_IteratorType : Vector_Enum<"IteratorType", "Iterator type", ["parallel", "reduction"]>;
def Vector_PrintPunctuation : Vector_Enum<"PrintPunctuation", "Punctuation for separating vectors or vector elements",
                                          ["no_punctuation", "newline", "comma", "open", "close"]>;

let assemblyFormat = "`<` $value `>`" in {
  def Vector_CombiningKindAttr : EnumAttr<Vector_Dialect, Vector_CombiningKind, "kind">;
  def Vector_IteratorTypeAttr : EnumAttr<Vector_Dialect, Vector_IteratorType, "iterator_type">;
  def Vector_PrintPunctuationAttr : EnumAttr<Vector_Dialect, Vector_PrintPunctuation, "punctuation">;
}

defvar Vector_Any = AnyVectorOfAnyRank;
defvar Vector_Ranked = AnyVectorOfNonZeroRank;
defvar Vector_Mask = VectorOfNonZeroRankOf<[I1]>;

// Its example is a function in which the op, after these `names` of results, is followed by `usage`.
class Vector_Op<string mnemonic, string noun, string meaning, string parameters, string usage, list<Trait> traits,
                string names = "%0 = ">
    : Op<Vector_Dialect, mnemonic, traits>,
      Ops_Described<noun, meaning, parameters, names # "vector." # mnemonic # " " # usage>;

class Vector_KeepsElements<string source, string result = "result">
    : Ops_SameElements<"source operand and result have same element type", [source, result]>;

#endif
