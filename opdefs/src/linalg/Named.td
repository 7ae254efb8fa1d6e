// The named ops that work on each element, and the products of matrices and vectors.
#ifndef LINALG_NAMED_TD
#define LINALG_NAMED_TD

include "linalg/Base.td"

defvar Linalg_Row = "memref<?xf32>";
defvar Linalg_Cast = (ins OptionalAttr<Linalg_TypeFnAttr>:$cast);

class Linalg_UnaryOp<string name, string noun>
    : Linalg_NamedOp<name, noun # " of each element", "The input and the output have one shape, and hold floats.",
                     Linalg_Loops<"*", "* -> *", name # "(a)">, [Linalg_Row, Linalg_Row]>;

def Linalg_AbsOp : Linalg_UnaryOp<"abs", "magnitude">;
def Linalg_CeilOp : Linalg_UnaryOp<"ceil", "ceiling">;
def Linalg_ErfOp : Linalg_UnaryOp<"erf", "error function">;
def Linalg_ExpOp : Linalg_UnaryOp<"exp", "exponential">;
def Linalg_FloorOp : Linalg_UnaryOp<"floor", "floor">;
def Linalg_LogOp : Linalg_UnaryOp<"log", "natural logarithm">;
def Linalg_NegFOp : Linalg_UnaryOp<"negf", "negation">;
def Linalg_ReciprocalOp : Linalg_UnaryOp<"reciprocal", "reciprocal">;
def Linalg_RoundOp : Linalg_UnaryOp<"round", "nearest integer">;
def Linalg_RsqrtOp : Linalg_UnaryOp<"rsqrt", "reciprocal square root">;
def Linalg_SqrtOp : Linalg_UnaryOp<"sqrt", "square root">;
def Linalg_SquareOp : Linalg_UnaryOp<"square", "square">;
def Linalg_TanhOp : Linalg_UnaryOp<"tanh", "hyperbolic tangent">;

class Linalg_BinaryOp<string name, string noun, string function = name, string type = Linalg_Row>
    : Linalg_NamedOp<name, noun # " of each pair of elements", "All three operands have one shape and one element type.",
                     Linalg_Loops<"*", "*, * -> *", function # "(a, b)">, [type, type, type]>;

def Linalg_AddOp : Linalg_BinaryOp<"add", "sum">;
def Linalg_SubOp : Linalg_BinaryOp<"sub", "difference">;
def Linalg_MulOp : Linalg_BinaryOp<"mul", "product">;
def Linalg_DivOp : Linalg_BinaryOp<"div", "quotient">;
def Linalg_DivUnsignedOp : Linalg_BinaryOp<"div_unsigned", "unsigned quotient", "div_unsigned", "memref<?xi32>">;
def Linalg_MaxOp : Linalg_BinaryOp<"max", "greater", "max_signed">;
def Linalg_MinOp : Linalg_BinaryOp<"min", "lesser", "min_signed">;
def Linalg_PowFOp : Linalg_BinaryOp<"powf", "power">;

def Linalg_SelectOp : Linalg_NamedOp<"select", "choice for each element", "The first input holds the conditions.",
    Linalg_Loops<"*", "*, *, * -> *", "select(a, b, c)">, ["memref<?xi1>", Linalg_Row, Linalg_Row, Linalg_Row]>;

def Linalg_CopyOp : Linalg_NamedOp<"copy", "copy of each element", "Converts it to the output's element type.",
    Linalg_Loops<"*", "* -> *", "cast(a)">, ["memref<?xi8>", Linalg_Row], Linalg_Cast>;

def Linalg_FillOp : Linalg_NamedOp<"fill", "one value in every element", "The input has the output's element type.",
    Linalg_Loops<"*", " -> *", "a">, ["f32", Linalg_Row]> {
  let hasVerifier = 1;
}

// One step of a linear congruential generator.
class Linalg_Scramble<string seed> {
  string text = "add(mul(" # seed # ", cast(1103515245, i32)), cast(12345, i32))";
}

def Linalg_FillRng2DOp : Linalg_NamedOp<"fill_rng_2d", "pseudo-random matrix",
    "Takes the least value, the greatest and a seed. Each element follows from those and its indices.",
    Linalg_Loops<"ij", ", , -> ij", "cast(add(mul(add(cast(2147483647, f64), cast(" #
        Linalg_Scramble<"add(cast(index(1), i32), " # Linalg_Scramble<"add(cast(index(0), i32), c)">.text # ")">.text #
        ", f64)), mul(sub(b, a), 2.3283064e-10)), a))">, ["f64", "f64", "i32", "memref<?x?xf32>"]>;

defvar Linalg_MultiplyAdd = "add(out, mul(cast(a), cast(b)))";

// The third and the fourth input are the zero points of the first and the second.
defvar Linalg_QuantizedMultiplyAdd = "add(out, mul(sub(cast(a), cast(c)), sub(cast(b), cast(d))))";

// The number of dimensions in a list of indices.
class Linalg_Rank<string indices> {
  int value = !sub(!size(indices), !mul(3, !sub(!size(indices), !size(!subst("(", "", indices)))));
}

class Linalg_ListType<string indices, string element> : Linalg_BufferType<Linalg_Rank<indices>.value, element>;

class Linalg_ProductOp<string name, string noun, string order, string a, string b, string out, dag attributes = (ins)>
    : Linalg_NamedOp<name, noun, "Adds products to the output, in its element type.",
          Linalg_Loops<order, a # ", " # b # " -> " # out, Linalg_MultiplyAdd>,
          !foreach(indices, [a, b, out], Linalg_ListType<indices, "f32">.text), attributes>;

class Linalg_QuantizedOp<string name, string noun, string order, string a, string b, string out, dag attributes = (ins)>
    : Linalg_NamedOp<name, "quantized " # noun, "Adds products to the output. Two scalars are the inputs' zero points.",
          Linalg_Loops<order, a # ", " # b # ", , -> " # out, Linalg_QuantizedMultiplyAdd>,
          [Linalg_ListType<a, "i8">.text, Linalg_ListType<b, "i8">.text, "i32", "i32", Linalg_ListType<out, "i32">.text],
          attributes>;

// With these maps, an op may transpose its inputs or leave out some of their parallel dimensions.
defvar Linalg_OwnMaps = !con((ins OptionalAttr<AffineMapArrayAttr>:$indexing_maps), Linalg_Cast);

def Linalg_DotOp : Linalg_ProductOp<"dot", "product of two vectors", "K", "K", "K", "">;
def Linalg_MatvecOp : Linalg_ProductOp<"matvec", "matrix times vector", "iK", "iK", "K", "i">;
def Linalg_VecmatOp : Linalg_ProductOp<"vecmat", "vector times matrix", "jK", "K", "Kj", "j">;
def Linalg_MatmulOp : Linalg_ProductOp<"matmul", "matrix product", "ijK", "iK", "Kj", "ij", Linalg_OwnMaps>;
def Linalg_Mmt4DOp : Linalg_ProductOp<"mmt4d", "tiled matrix times a transposed one", "ijKmnL", "iKmL", "jKnL", "ijmn">;
def Linalg_QuantizedMatmulOp : Linalg_QuantizedOp<"quantized_matmul", "matrix product", "ijK", "iK", "Kj", "ij">;

def Linalg_BatchMatvecOp : Linalg_ProductOp<"batch_matvec", "`matvec` for each of a batch", "biK", "biK", "bK", "bi">;
def Linalg_BatchVecmatOp : Linalg_ProductOp<"batch_vecmat", "`vecmat` for each of a batch", "bjK", "bK", "bKj", "bj">;
def Linalg_BatchMatmulOp
    : Linalg_ProductOp<"batch_matmul", "`matmul` for each of a batch", "bijK", "biK", "bKj", "bij", Linalg_OwnMaps>;
def Linalg_BatchMmt4DOp
    : Linalg_ProductOp<"batch_mmt4d", "`mmt4d` for each of a batch", "bijKmnL", "biKmL", "bjKnL", "bijmn">;
def Linalg_BatchReduceMatmulOp
    : Linalg_ProductOp<"batch_reduce_matmul", "sum of a batch of matrix products", "BijK", "BiK", "BKj", "ij", Linalg_OwnMaps>;
def Linalg_QuantizedBatchMatmulOp
    : Linalg_QuantizedOp<"quantized_batch_matmul", "`matmul` for each of a batch", "bijK", "biK", "bKj", "bij">;

#endif
