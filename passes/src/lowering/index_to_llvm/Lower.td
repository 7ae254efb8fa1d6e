// convert-index-to-llvm, and the index ops in terms of the llvm dialect.
include "index/Ops.td"
include "llvm/Dialect.td"
include "lowering/llvm/Options.td"
include "mlir/IR/PatternBase.td"

def ConvertIndexToLlvm : Pass<"convert-index-to-llvm"> {
  let summary = "Lower the index dialect to llvm";
  let options = [IndexBitwidth];
}

class Binary<Op from, Op to> : Pat<(from $a, $b), (to $a, $b)>;

def : Binary<Index_AddOp, LLVM_AddOp>;
def : Binary<Index_SubOp, LLVM_SubOp>;
def : Binary<Index_MulOp, LLVM_MulOp>;
def : Binary<Index_AndOp, LLVM_AndOp>;
def : Binary<Index_OrOp, LLVM_OrOp>;
def : Binary<Index_XOrOp, LLVM_XOrOp>;
def : Binary<Index_DivSOp, LLVM_SDivOp>;
def : Binary<Index_DivUOp, LLVM_UDivOp>;
def : Binary<Index_RemSOp, LLVM_SRemOp>;
def : Binary<Index_RemUOp, LLVM_URemOp>;
def : Binary<Index_MaxSOp, LLVM_SMaxOp>;
def : Binary<Index_MaxUOp, LLVM_UMaxOp>;
def : Binary<Index_MinSOp, LLVM_SMinOp>;
def : Binary<Index_MinUOp, LLVM_UMinOp>;
def : Binary<Index_ShlOp, LLVM_ShlOp>;
def : Binary<Index_ShrSOp, LLVM_AShrOp>;
def : Binary<Index_ShrUOp, LLVM_LShrOp>;

foreach name = Index_Predicates in
  def : Pat<(Index_CmpOp name, $a, $b), (LLVM_ICmpOp name, $a, $b)>;

// A constant of the type that its argument has.
class Word<int n> : NativeCodeCall<"word_like(builder, $0, " # n # ")">;

def : Pat<(Index_BoolConstantOp $value), (LLVM_ConstantOp $value)>;

// Dividing rounds toward zero. An inexact quotient is corrected if its sign is the one that `test` asks for.
class Rounded<Op op, string test, int correction> : Pattern<(op $a, $b), [
  (LLVM_SDivOp:$quotient $a, $b),
  (LLVM_SelectOp (LLVM_AndOp (LLVM_ICmpOp "ne", $a, (LLVM_MulOp $quotient, $b)),
                             (LLVM_ICmpOp test, (LLVM_XOrOp $a, $b), (Word<0> $a))),
                 (LLVM_AddOp $quotient, (Word<correction> $a)), $quotient)]>;

def : Rounded<Index_CeilDivSOp, "sge", 1>;
def : Rounded<Index_FloorDivSOp, "slt", -1>;
def : Pattern<(Index_CeilDivUOp $a, $b), [
  (LLVM_UDivOp:$quotient $a, $b),
  (LLVM_SelectOp (LLVM_ICmpOp "ne", $a, (LLVM_MulOp $quotient, $b)), (LLVM_AddOp $quotient, (Word<1> $a)), $quotient)]>;
