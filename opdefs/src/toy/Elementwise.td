// The element-wise ops. Each is whole here: the front end learns its operator, and shape inference
// and lowering learn the op, from these records.
#ifndef TOY_ELEMENTWISE_TD
#define TOY_ELEMENTWISE_TD

include "arith/Dialect.td"
include "math/Dialect.td"
include "toy/Base.td"

def Toy_AddOp : Toy_ElementwiseOp<"add"> {
  let summary = "element-wise sum";
  let spelling = Infix<"+", 20>;
}
def : Elementwise<(Toy_AddOp $a, $b), (Arith_AddFOp $a, $b)>;

def Toy_SubOp : Toy_ElementwiseOp<"sub"> {
  let summary = "element-wise difference";
  let spelling = Infix<"-", 20>;
}
def : Elementwise<(Toy_SubOp $a, $b), (Arith_SubFOp $a, $b)>;

def Toy_MulOp : Toy_ElementwiseOp<"mul"> {
  let summary = "element-wise product";
  let spelling = Infix<"*", 40>;
}
def : Elementwise<(Toy_MulOp $a, $b), (Arith_MulFOp $a, $b)>;

def Toy_DivOp : Toy_ElementwiseOp<"div"> {
  let summary = "element-wise quotient";
  let spelling = Infix<"/", 40>;
}
def : Elementwise<(Toy_DivOp $a, $b), (Arith_DivFOp $a, $b)>;

def Toy_OrOp : Toy_ElementwiseOp<"or"> {
  let summary = "element-wise bitwise or of the integer parts";
  let spelling = Infix<"|", 10>;
}
// `arith.fptoui` gives poison outside its range, so it sees only numbers above 0 and below 2^64. A
// greater one stands for all ones, and with those the result rounds to 2^64.
def : Elementwise<(Toy_OrOp $a, $b),
  (Arith_SelectOp
    (Arith_AndIOp (Arith_CmpFOp:$a_fits "ult", $a, (Arith_ConstantOp:$limit "18446744073709551616.0")),
                  (Arith_CmpFOp:$b_fits "ult", $b, $limit)),
    (Arith_UIToFPOp
      (Arith_OrIOp
        (Arith_FPToUIOp
          (Arith_SelectOp (Arith_AndIOp $a_fits, (Arith_CmpFOp "ogt", $a, (Arith_ConstantOp:$zero "0.0"))),
                          $a, $zero),
          (returnType I64)),
        (Arith_FPToUIOp
          (Arith_SelectOp (Arith_AndIOp $b_fits, (Arith_CmpFOp "ogt", $b, $zero)), $b, $zero),
          (returnType I64))),
      (returnType F64)),
    $limit)>;

// A file may declare its own op of any of the names below.
defvar Toy_Extra = [FoldsByLowering, Overridable];

def Toy_NegOp : Toy_UnaryOp<"neg", Toy_Extra> {
  let summary = "element-wise negation";
  let spelling = Prefix<"-">;
}
def : Elementwise<(Toy_NegOp $a), (Arith_NegFOp $a)>;

def Toy_ExpOp : Toy_UnaryOp<"exp", Toy_Extra> {
  let summary = "element-wise power of e";
  let spelling = Builtin<"exp">;
}
def : Elementwise<(Toy_ExpOp $a), (Math_ExpOp $a)>;

def Toy_LogOp : Toy_UnaryOp<"log", Toy_Extra> {
  let summary = "element-wise natural logarithm";
  let spelling = Builtin<"log">;
}
def : Elementwise<(Toy_LogOp $a), (Math_LogOp $a)>;

def Toy_SqrtOp : Toy_UnaryOp<"sqrt", Toy_Extra> {
  let summary = "element-wise square root";
  let spelling = Builtin<"sqrt">;
}
def : Elementwise<(Toy_SqrtOp $a), (Math_SqrtOp $a)>;

def Toy_TanhOp : Toy_UnaryOp<"tanh", Toy_Extra> {
  let summary = "element-wise hyperbolic tangent";
  let spelling = Builtin<"tanh">;
}
def : Elementwise<(Toy_TanhOp $a), (Math_TanhOp $a)>;

def Toy_MaxOp : Toy_ElementwiseOp<"max", Toy_Extra> {
  let summary = "element-wise maximum, which is a NaN if either is";
  let spelling = Builtin<"max">;
}
def : Elementwise<(Toy_MaxOp $a, $b), (Arith_MaximumFOp $a, $b)>;

def Toy_MinOp : Toy_ElementwiseOp<"min", Toy_Extra> {
  let summary = "element-wise minimum, which is a NaN if either is";
  let spelling = Builtin<"min">;
}
def : Elementwise<(Toy_MinOp $a, $b), (Arith_MinimumFOp $a, $b)>;

#endif
