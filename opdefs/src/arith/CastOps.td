// Casts between kinds and widths of numbers.
#ifndef ARITH_CASTOPS_TD
#define ARITH_CASTOPS_TD

include "Base.td"
include "mlir/Interfaces/CastInterfaces.td"

def SignlessFixedWidthIntegerLike
    : TypeAlias<SignlessIntegerLike, "signless-fixed-width-integer-like">;
def IndexCastTypeConstraint
    : AnyTypeOf<[SignlessIntegerOrIndexLike, MemRefOf<[AnySignlessInteger, Index]>],
                "signless-integer-like or memref of signless-integer">;
def BitcastTypeConstraint
    : AnyTypeOf<[SignlessIntegerOrFloatLike, MemRefOf<[AnySignlessInteger, AnyFloat]>],
                "signless-integer-or-float-like or memref of signless-integer or float">;

def Arith_SameTensorDimensions : PredOpTrait<"input and output have the same tensor dimensions",
                                             CPred<"cast::keeps_dimensions(ir, *op)">>;

// `rule` is the type in the module `cast` that relates the element types. The example casts
// `source` to `target`.
class Arith_AnyCastOp<string mnemonic, Type to, string rule, string source, string target,
                      list<Trait> traits>
    : Arith_Op<mnemonic, traits # [Pure, Arith_SameTensorDimensions,
                                   InterfaceModel<CastOpInterface, "cast::" # rule>]> {
  let results = (outs to:$out);
  let parameters = "%x: " # source;
  let usage = "%x : " # source # " to " # target;
}

class Arith_CastOp<string mnemonic, Type from, Type to, string rule, string source, string target>
    : Arith_AnyCastOp<mnemonic, to, rule, source, target, [SameOperandsAndResultShape]> {
  string flagsFormat = " ";
  let arguments = (ins from:$in);
  let assemblyFormat = "$in" # flagsFormat # "attr-dict `:` type($in) `to` type($out)";
}

class Arith_IToICastOp<string mnemonic, string rule, string source, string target>
    : Arith_CastOp<mnemonic, SignlessFixedWidthIntegerLike, SignlessFixedWidthIntegerLike, rule,
                   source, target>;
class Arith_FToFCastOp<string mnemonic, string rule, string source, string target>
    : Arith_CastOp<mnemonic, FloatLike, FloatLike, rule, source, target>;
class Arith_IToFCastOp<string mnemonic>
    : Arith_CastOp<mnemonic, SignlessFixedWidthIntegerLike, FloatLike, "Any", "i32", "f64">;
class Arith_FToICastOp<string mnemonic>
    : Arith_CastOp<mnemonic, FloatLike, SignlessFixedWidthIntegerLike, "Any", "f64", "i32">;
class Arith_IndexCastOpBase<string mnemonic>
    : Arith_CastOp<mnemonic, IndexCastTypeConstraint, IndexCastTypeConstraint, "OneIndex", "i32",
                   "index">;

class Arith_ScalingCastOp<string mnemonic, string rule, string source, string target>
    : Arith_AnyCastOp<mnemonic, FloatLike, rule, source, target, []> {
  string flagsFormat = fastMathFormat;
  let assemblyFormat = "$in `,` $scale" # flagsFormat #
                       "attr-dict `:` type($in) `,` type($scale) `to` type($out)";
  let parameters = "%x: " # source # ", %scale: f8E8M0FNU";
  let usage = "%x, %scale : " # source # ", f8E8M0FNU to " # target;
}

def Arith_ExtSIOp : Arith_IToICastOp<"extsi", "Wider", "i8", "i32"> {
  let summary = "sign extension";
  let meaning = "The operand in a wider type, whose new bits are copies of its sign.";
  let laws = [Arith_Converts<"Int", "Int", "Some(a.resize_signed(to))">];
}

def Arith_ExtUIOp : Arith_IToICastOp<"extui", "Wider", "i8", "i32"> {
  let summary = "zero extension";
  let meaning = "The operand in a wider type, whose new bits are zero.";
  let laws = [Arith_Converts<"Int", "Int", "Some(a.resize_unsigned(to))">];
}

def Arith_TruncIOp : Arith_IToICastOp<"trunci", "Narrower", "i32", "i8"> {
  let summary = "integer truncation";
  let meaning = [{
    The lowest bits of the operand. With an overflow flag, it is poison if that changes the signed
    (`nsw`) or the unsigned (`nuw`) value.
  }];
  let arguments = (ins SignlessFixedWidthIntegerLike:$in, Arith_Overflow:$overflowFlags);
  let flagsFormat = overflowFormat;
  let laws = [Arith_Converts<"Int", "Int", "Some(a.resize_signed(to))">];
}

def Arith_ExtFOp : Arith_FToFCastOp<"extf", "Wider", "f32", "f64"> {
  let summary = "cast to a wider float";
  let meaning = "The same number in a type with more bits.";
  let arguments = (ins FloatLike:$in, OptionalAttr<Arith_FastMathAttr>:$fastmath);
  let flagsFormat = fastMathFormat;
  let laws = [Arith_Converts<"Float", "Float", "fold::exactly(*a, to)">];
}

def Arith_TruncFOp : Arith_FToFCastOp<"truncf", "Narrower", "f64", "f32"> {
  let summary = "cast to a narrower float";
  let meaning = [{
    The number in a type with fewer bits, rounded in the given mode or else to nearest.
  }];
  let arguments = (ins FloatLike:$in, OptionalAttr<Arith_RoundingModeAttr>:$roundingmode,
                       OptionalAttr<Arith_FastMathAttr>:$fastmath);
  let flagsFormat = " ($roundingmode^)?" # fastMathFormat;
  let laws = [Arith_Converts<"Float", "Float", "fold::exactly(*a, to)">];
}

def Arith_ScalingExtFOp : Arith_ScalingCastOp<"scaling_extf", "Wider", "f4E2M1FN", "f32"> {
  let summary = "cast to a wider float, with a scale";
  let meaning = [{
    Decodes a microscaled number: widens `in`, and multiplies it by the power of two that `scale` is
    as an `f8E8M0FNU`.
  }];
  let arguments = (ins FloatLike:$in, FloatLike:$scale, OptionalAttr<Arith_FastMathAttr>:$fastmath);
}

def Arith_ScalingTruncFOp : Arith_ScalingCastOp<"scaling_truncf", "Narrower", "f32", "f4E2M1FN"> {
  let summary = "cast to a narrower float, with a scale";
  let meaning = [{
    Encodes a microscaled number: divides `in` by the power of two that `scale` is as an
    `f8E8M0FNU`, and narrows the quotient.
  }];
  let arguments = (ins FloatLike:$in, FloatLike:$scale,
                       OptionalAttr<Arith_RoundingModeAttr>:$roundingmode,
                       OptionalAttr<Arith_FastMathAttr>:$fastmath);
  let flagsFormat = " ($roundingmode^)?" # fastMathFormat;
}

def Arith_SIToFPOp : Arith_IToFCastOp<"sitofp"> {
  let summary = "cast from signed integer to float";
  let meaning = "The float nearest to the operand, read as signed.";
  let laws = [Arith_Converts<"Int", "Float", "Some(Float::from_signed(to, a))">];
}

def Arith_UIToFPOp : Arith_IToFCastOp<"uitofp"> {
  let summary = "cast from unsigned integer to float";
  let meaning = "The float nearest to the operand, read as unsigned.";
  let laws = [Arith_Converts<"Int", "Float", "Some(Float::from_unsigned(to, a))">];
}

def Arith_FPToSIOp : Arith_FToICastOp<"fptosi"> {
  let summary = "cast from float to signed integer";
  let meaning = "The operand rounded toward zero, or poison if that does not fit as signed.";
  let laws = [Arith_Converts<"Float", "Int", "a.to_signed(to)">];
}

def Arith_FPToUIOp : Arith_FToICastOp<"fptoui"> {
  let summary = "cast from float to unsigned integer";
  let meaning = "The operand rounded toward zero, or poison if that does not fit as unsigned.";
  let laws = [Arith_Converts<"Float", "Int", "a.to_unsigned(to)">];
}

def Arith_IndexCastOp : Arith_IndexCastOpBase<"index_cast"> {
  let summary = "signed cast to or from index";
  let meaning = "Turns an integer into an index or back, by sign extension or truncation.";
  let laws = [Arith_Converts<"Int", "Int", "Some(a.resize_signed(to))">];
}

def Arith_IndexCastUIOp : Arith_IndexCastOpBase<"index_castui"> {
  let summary = "unsigned cast to or from index";
  let meaning = "Turns an integer into an index or back, by zero extension or truncation.";
  let laws = [Arith_Converts<"Int", "Int", "Some(a.resize_unsigned(to))">];
}

def Arith_BitcastOp
    : Arith_CastOp<"bitcast", BitcastTypeConstraint, BitcastTypeConstraint,
                   "SameWidth", "f32", "i32"> {
  let summary = "cast that keeps the bits";
  let meaning = "The bits of the operand, read as another type of the same width.";
  let laws = [Arith_Law<"bitcast">];
}

#endif
