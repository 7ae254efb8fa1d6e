#ifndef FIXED_TD
#define FIXED_TD

include "mlir/IR/PatternBase.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Fixed_Dialect : Dialect {
  let name = "fixed";
  let summary = "Fixed-point numbers";
  let traits = [Inlinable];
}

def Fixed_Number : TypeDef<Fixed_Dialect, "Number"> {
  let mnemonic = "number";
  let summary = "fixed-point number";
  let description = "A 64-bit integer that counts steps of 2 to the power of `-fraction`.";
  let parameters = (ins "u32":$fraction);
  let assemblyFormat = "`<` $fraction `>`";
  let genVerifyDecl = 1;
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
    : Fixed_Op<mnemonic, traits # [SameOperandsAndResultType]> {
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

def Fixed_SubOfSum : Pat<(Fixed_SubOp (Fixed_AddOp (either $a, $b)), $b), (replaceWithValue $a)>;
def Fixed_SubOfSelf : Pat<(Fixed_SubOp $a, $a), (Fixed_ConstantOp 0)>;

#endif
