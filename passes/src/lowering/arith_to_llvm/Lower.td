// convert-arith-to-llvm, and the arith ops that are one op of the llvm dialect.
include "arith/Dialect.td"
include "lowering/elementwise/Flags.td"
include "lowering/llvm/Options.td"

def ConvertArithToLlvm : Pass<"convert-arith-to-llvm"> {
  let summary = "Lower arith ops to the llvm dialect";
  let description = "Ops on tensors, and on floats that LLVM cannot compute with, are left alone.";
  let options = [IndexBitwidth];
}

class Binary<Op from, Op to> : Pat<(from $a, $b), (to $a, $b)>;
class Wrapping<Op from, Op to> : Pat<(from $a, $b, $flags), (to $a, $b, (Overflow $flags))>;
class Exact<Op from, Op to> : Pat<(from $a, $b, $exact), (to $a, $b, $exact)>;
class Cast<Op from, Op to> : Pat<(from $a), (to $a)>;

def : Wrapping<Arith_AddIOp, LLVM_AddOp>;
def : Wrapping<Arith_SubIOp, LLVM_SubOp>;
def : Wrapping<Arith_MulIOp, LLVM_MulOp>;
def : Wrapping<Arith_ShLIOp, LLVM_ShlOp>;
def : Exact<Arith_DivSIOp, LLVM_SDivOp>;
def : Exact<Arith_DivUIOp, LLVM_UDivOp>;
def : Exact<Arith_ShRSIOp, LLVM_AShrOp>;
def : Exact<Arith_ShRUIOp, LLVM_LShrOp>;
def : Binary<Arith_RemSIOp, LLVM_SRemOp>;
def : Binary<Arith_RemUIOp, LLVM_URemOp>;
def : Binary<Arith_AndIOp, LLVM_AndOp>;
def : Binary<Arith_OrIOp, LLVM_OrOp>;
def : Binary<Arith_XOrIOp, LLVM_XOrOp>;
def : Binary<Arith_MaxSIOp, LLVM_SMaxOp>;
def : Binary<Arith_MaxUIOp, LLVM_UMaxOp>;
def : Binary<Arith_MinSIOp, LLVM_SMinOp>;
def : Binary<Arith_MinUIOp, LLVM_UMinOp>;

def : FloatUnary<Arith_NegFOp, LLVM_FNegOp>;
def : FloatBinary<Arith_AddFOp, LLVM_FAddOp>;
def : FloatBinary<Arith_SubFOp, LLVM_FSubOp>;
def : FloatBinary<Arith_MulFOp, LLVM_FMulOp>;
def : FloatBinary<Arith_DivFOp, LLVM_FDivOp>;
def : FloatBinary<Arith_RemFOp, LLVM_FRemOp>;
def : FloatBinary<Arith_MaximumFOp, LLVM_MaximumOp>;
def : FloatBinary<Arith_MinimumFOp, LLVM_MinimumOp>;
def : FloatBinary<Arith_MaxNumFOp, LLVM_MaxNumOp>;
def : FloatBinary<Arith_MinNumFOp, LLVM_MinNumOp>;

// Both dialects number their predicates alike.
def : Pat<(Arith_CmpIOp $predicate, $a, $b), (LLVM_ICmpOp $predicate, $a, $b)>;
def : Pat<(Arith_CmpFOp $predicate, $x, $y, $flags),
          (LLVM_FCmpOp $predicate, $x, $y, (FastMath $flags))>;

def : Cast<Arith_ExtSIOp, LLVM_SExtOp>;
def : Cast<Arith_ExtUIOp, LLVM_ZExtOp>;
def : Cast<Arith_ExtFOp, LLVM_FPExtOp>;
def : Cast<Arith_FPToSIOp, LLVM_FPToSIOp>;
def : Cast<Arith_FPToUIOp, LLVM_FPToUIOp>;
def : Pat<(Arith_TruncIOp $a, $flags), (LLVM_TruncOp $a, (Overflow $flags))>;

class ToFloat<Op from, Op to, string isSigned>
    : Pat<(from:$result $a),
          (to (NativeCodeCall<"fit_for_bf16(builder, $0, $1, " # isSigned # ")"> $a, $result))>;
def : ToFloat<Arith_SIToFPOp, LLVM_SIToFPOp, "true">;
def : ToFloat<Arith_UIToFPOp, LLVM_UIToFPOp, "false">;

def : Pat<(Arith_TruncFOp $x, IsNullAttr), (LLVM_FPTruncOp $x)>;
class RoundedTruncation<string from, string to>
    : Pat<(Arith_TruncFOp $x, from), (LLVM_ConstrainedFPTruncIntr $x, to, "ignore")>;
def : RoundedTruncation<"to_nearest_even", "tonearest">;
def : RoundedTruncation<"downward", "downward">;
def : RoundedTruncation<"upward", "upward">;
def : RoundedTruncation<"toward_zero", "towardzero">;
def : RoundedTruncation<"to_nearest_away", "tonearestaway">;
