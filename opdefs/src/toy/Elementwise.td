// The element-wise ops. Each is whole here: the front end learns its operator, and shape inference
// and lowering learn the op, from these records.
#ifndef TOY_ELEMENTWISE_TD
#define TOY_ELEMENTWISE_TD

include "arith/Dialect.td"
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
def : Elementwise<(Toy_OrOp $a, $b),
  (Arith_UIToFPOp (Arith_OrIOp (Arith_FPToUIOp $a, (returnType I64)),
                               (Arith_FPToUIOp $b, (returnType I64))), (returnType F64))>;

#endif
