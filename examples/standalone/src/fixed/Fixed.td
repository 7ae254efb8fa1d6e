#ifndef FIXED_TD
#define FIXED_TD

include "mlir/IR/PatternBase.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Fixed_Costed : OpInterface<"Costed"> {
  let description = "An op that knows how long it takes.";
  let methods = [InterfaceMethod<"Its time in cycles.", "u32", "cycles", (ins), [{ 1 }]>];
}

def Fixed_Dialect : Dialect {
  let name = "fixed";
  let summary = "Fixed-point numbers";
  let traits = [Inlinable];
  let dependentDialects = ["::toy_opdefs::arith::dialect"];
  let initializer = "context.attach::<Costed, MulIOp>()";
}

def Fixed_Number : TypeDef<Fixed_Dialect, "Number"> {
  let mnemonic = "number";
  let summary = "fixed-point number";
  let description = "A 64-bit integer that counts steps of 2 to the power of `-fraction`.";
  let parameters = (ins "u32":$fraction);
  let assemblyFormat = "`<` $fraction `>`";
  let genVerifyDecl = 1;
}

def Fixed_Range : TypeDef<Fixed_Dialect, "Range"> {
  let mnemonic = "range";
  let summary = "the least and the greatest of some counts of steps";
}

class Fixed_Op<string mnemonic, list<Trait> traits = []>
    : Op<Fixed_Dialect, mnemonic, traits # [Pure]> {
  let results = (outs Fixed_Number:$result);
}

def Fixed_ConstantOp : Fixed_Op<"constant", [ConstantLike]> {
  let summary = "a number, given as its count of steps";
  let arguments = (ins I64Attr:$steps);
  let assemblyFormat = "$steps attr-dict `:` qualified(type($result))";
}

def Fixed_FromFloatOp : Fixed_Op<"from_float"> {
  let summary = "a float, cut off towards zero";
  let arguments = (ins F64:$input);
  let assemblyFormat = "$input attr-dict `:` qualified(type($result))";
}

def Fixed_ToFloatOp : Fixed_Op<"to_float"> {
  let summary = "the nearest float";
  let arguments = (ins Fixed_Number:$input);
  let results = (outs F64:$result);
  let assemblyFormat = "$input attr-dict `:` qualified(type($input))";
}

class Fixed_BinaryOp<string mnemonic, list<Trait> traits = []>
    : Fixed_Op<mnemonic, traits # [Fixed_Costed, SameOperandsAndResultType]> {
  let arguments = (ins Fixed_Number:$lhs, Fixed_Number:$rhs);
  let assemblyFormat = "$lhs `,` $rhs attr-dict `:` qualified(type($result))";
}

def Fixed_AddOp : Fixed_BinaryOp<"add", [Commutative]> {
  let summary = "a sum, which wraps around";
  let hasFolder = 1;
}

def Fixed_SubOp : Fixed_BinaryOp<"sub"> {
  let summary = "a difference, which wraps around";
}

def Fixed_PointOp : Fixed_Op<"point"> {
  let summary = "the range of one count";
  let arguments = (ins I64:$steps);
  let results = (outs Fixed_Range:$result);
  let assemblyFormat = "$steps attr-dict";
}

def Fixed_HullOp : Fixed_Op<"hull", [Commutative]> {
  let summary = "the least range that holds two others";
  let arguments = (ins Fixed_Range:$lhs, Fixed_Range:$rhs);
  let results = (outs Fixed_Range:$result);
  let assemblyFormat = "$lhs `,` $rhs attr-dict";
}

def Fixed_WidthOp : Fixed_Op<"width"> {
  let summary = "the distance between the ends of a range";
  let arguments = (ins Fixed_Range:$range);
  let results = (outs I64:$result);
  let assemblyFormat = "$range attr-dict";
}

def Fixed_SubOfSum : Pat<(Fixed_SubOp (Fixed_AddOp (either $a, $b)), $b), (replaceWithValue $a)>;
def Fixed_SubOfSelf : Pat<(Fixed_SubOp $a, $a), (Fixed_ConstantOp 0)>;

#endif
