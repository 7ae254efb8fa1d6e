include "arith/Dialect.td"
include "math/Dialect.td"
include "cf/Dialect.td"
include "scf/Dialect.td"
include "mlir/Pass/PassBase.td"

def Calc_Dialect : Dialect { let name = "calc"; }
class Calc_Op<string mnemonic, list<Trait> traits = []>
    : Op<Calc_Dialect, mnemonic, traits # [Pure, SameOperandsAndResultType]> {
  let arguments = (ins AnyType:$lhs, AnyType:$rhs);
  let results = (outs AnyType:$result);
  let assemblyFormat = "operands attr-dict `:` type($result)";
}
def MulOp : Calc_Op<"mul">;
def SubOp : Calc_Op<"sub">;
def DivOp : Calc_Op<"div">;
def MinOp : Calc_Op<"min">;
def PowOp : Calc_Op<"pow", [FoldsByLowering]>;
def CheckedOp : Calc_Op<"checked", [FoldsByLowering]>;
def SwapOp : Calc_Op<"swap", [FoldsByLowering]>;

def : Pat<(MulOp $x, IsOne), (replaceWithValue $x)>;
def : Pat<(MulOp $x, IsPowerOfTwo:$c), (Arith_ShLIOp $x, (Arith_ConstantOp (Math_CountTrailingZerosOp $c)))>;
def : Pat<(SubOp $x, $x), (Arith_ConstantOp (splat 0, $x))>;
def : Pat<(DivOp $x, IsSplat<2>), (Arith_MulFOp $x, (Arith_ConstantOp (splat "0.5", $x))), [(FloatLike $x)]>;
def : Pat<(DivOp SignlessIntegerLike:$a, $b), (Arith_ConstantOp (Arith_DivSIOp $a, $b))>;
def : Pat<(MinOp $a, $b), (replaceWithValue $a), [(IsOne (Arith_CmpIOp "sle", $a, $b))]>;

def : Lower<(PowOp $base, $count),
  (SCF_ForOp (Arith_ConstantOp (splat 0, $count)), $count, (Arith_ConstantOp:$one (splat 1, $count)), $one,
    (region (ins (typeOf $count):$_, (typeOf $base):$power), (SCF_YieldOp (Arith_MulIOp $power, $base))))>;
def : Lowering<(CheckedOp $a, $b), [(CF_AssertOp (Arith_CmpIOp "ult", $a, $b), "\"too large\""), (replaceWithValue $a)]>;
def : Lower<(SwapOp $a, $b), (SwapOp $b, $a)>;

let set = "calc-expand" in
  def : Pat<(SubOp $a, $b), (Arith_SubIOp $a, $b)>;
def Expand : GreedyPass<"calc-expand", "func.func"> { let summary = "Spell differences out"; }

def Pair : TypeDef<Calc_Dialect, "Pair"> {
  let mnemonic = "pair";
  let parameters = (ins "Type":$element);
  let assemblyFormat = "`<` $element `>`";
}
def FlipOp : Op<Calc_Dialect, "flip", [Pure, SameOperandsAndResultType]> {
  let arguments = (ins Pair:$input);
  let results = (outs Pair:$result);
  let assemblyFormat = "$input attr-dict `:` qualified(type($result))";
}
let set = "calc-split" in {
  def : LowerType<Pair, [TypeParameterPart<"element">, TypeParameterPart<"element">]>;
  def : Pat<(FlipOp (parts $a, $b)), (parts $b, $a)>;
}
def Split : ConversionPass<"calc-split", [Calc_Dialect]>;
