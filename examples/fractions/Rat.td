// Fractions of 64-bit integers. They fold, and run as a numerator and a denominator.
include "arith/Dialect.td"
include "scf/Dialect.td"
include "mlir/Pass/PassBase.td"

def Rat_Dialect : Dialect { let name = "rat"; let traits = [Inlinable]; }
def Rat_Type : TypeDef<Rat_Dialect, "Fraction"> { let mnemonic = "fraction"; }

def Rat_ConstantOp : Op<Rat_Dialect, "constant", [DialectConstant, Pure]> {
  let arguments = (ins I64Attr:$numerator, ConfinedAttr<I64Attr, [IntPositive]>:$denominator);
  let results = (outs Rat_Type:$result);
  let assemblyFormat = "$numerator `over` $denominator attr-dict";
}

class Rat_Op<string mnemonic, dag inputs, Type output>
    : Op<Rat_Dialect, mnemonic, [NoMemoryEffect, FoldsByLowering]> {
  let arguments = inputs;
  let results = (outs output:$result);
  let assemblyFormat = "operands attr-dict";
}
def Rat_AddOp : Rat_Op<"add", (ins Rat_Type:$lhs, Rat_Type:$rhs), Rat_Type>;
def Rat_MulOp : Rat_Op<"mul", (ins Rat_Type:$lhs, Rat_Type:$rhs), Rat_Type>;
def Rat_DivOp : Rat_Op<"div", (ins Rat_Type:$lhs, Rat_Type:$rhs), Rat_Type>;
def Rat_NumeratorOp : Rat_Op<"numerator", (ins Rat_Type:$input), I64>;
def Rat_DenominatorOp : Rat_Op<"denominator", (ins Rat_Type:$input), I64>;
// The fraction in its lowest terms, with a positive denominator. The bottom must not be 0.
def Rat_MakeOp : Rat_Op<"make", (ins I64:$top, I64:$bottom), Rat_Type>;
// The greatest common divisor, with either sign.
def Rat_GcdOp : Rat_Op<"gcd", (ins I64:$lhs, I64:$rhs), I64>;

// x * 1 is x, and x + 0 is x.
def : Pat<(Rat_MulOp (either $x, (Rat_ConstantOp $n, $n))), (replaceWithValue $x)>;
def : Pat<(Rat_AddOp (either $x, (Rat_ConstantOp IsZero, $_))), (replaceWithValue $x)>;

def : LowerType<Rat_Type, [I64, I64]>;
def : Lower<(Rat_ConstantOp $n, $d), (parts (Arith_ConstantOp $n), (Arith_ConstantOp $d))>;
def : Lower<(Rat_NumeratorOp (parts $n, $_)), (replaceWithValue $n)>;
def : Lower<(Rat_DenominatorOp (parts $_, $d)), (replaceWithValue $d)>;

def : Lower<(Rat_MulOp (parts $a, $b), (parts $c, $d)),
            (Rat_MakeOp (Arith_MulIOp $a, $c), (Arith_MulIOp $b, $d))>;
def : Lower<(Rat_DivOp (parts $a, $b), (parts $c, $d)),
            (Rat_MakeOp (Arith_MulIOp $a, $d), (Arith_MulIOp $b, $c))>;
def : Lower<(Rat_AddOp (parts $a, $b), (parts $c, $d)),
            (Rat_MakeOp (Arith_AddIOp (Arith_MulIOp $a, $d), (Arith_MulIOp $c, $b)),
                        (Arith_MulIOp $b, $d))>;

// The divisor takes the sign of the bottom.
def : Lowering<(Rat_MakeOp $top, $bottom), [
  (Arith_ConstantOp:$zero (splat 0, I64)),
  (Rat_GcdOp:$gcd $top, $bottom),
  (Arith_SelectOp:$divisor (Arith_CmpIOp "slt", (Arith_XOrIOp $gcd, $bottom), $zero),
                           (Arith_SubIOp $zero, $gcd), $gcd),
  (parts (Arith_DivSIOp $top, $divisor), (Arith_DivSIOp $bottom, $divisor))]>;

// Euclid's algorithm.
def : Lowering<(Rat_GcdOp $a, $b), [
  (SCF_WhileOp:$loop $a, $b,
    (region (ins I64:$x, I64:$y),
      (SCF_ConditionOp (Arith_CmpIOp "ne", $y, (Arith_ConstantOp (splat 0, I64))), $x, $y)),
    (region (ins I64:$x, I64:$y),
      (SCF_YieldOp $y, (Arith_RemSIOp $x, $y))),
    (returnType I64, I64)),
  (replaceWithValue $loop__0)]>;

def RatToArith : LoweringPass<"rat-to-arith", Rat_Dialect>;
