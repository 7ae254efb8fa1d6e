// Comparisons, and the choice that follows from one.
#ifndef ARITH_COMPAREOPS_TD
#define ARITH_COMPAREOPS_TD

include "Base.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"

class Arith_CompareOp<string mnemonic>
    : Arith_Op<mnemonic, [Pure, SameTypeOperands, Arith_BoolsShapedAs<"lhs">]> {
  let results = (outs BoolLike:$result);
}

def Arith_CmpIOp : Arith_CompareOp<"cmpi"> {
  let summary = "integer comparison";
  let meaning = [{
    Whether the operands are equal (`eq`) or not (`ne`), or are in the given order when read as
    signed (`slt`, `sle`, `sgt`, `sge`) or as unsigned (`ult`, `ule`, `ugt`, `uge`).
  }];
  let arguments = (ins Arith_CmpIPredicateAttr:$predicate, SignlessIntegerOrIndexLike:$lhs,
                       SignlessIntegerOrIndexLike:$rhs);
  let assemblyFormat = "$predicate `,` $lhs `,` $rhs attr-dict `:` type($lhs)";
  let parameters = "%position: index, %length: index";
  let usage = "ult, %position, %length : index";
  let hasFolder = 1;
}

def Arith_CmpFOp : Arith_CompareOp<"cmpf"> {
  let summary = "floating-point comparison";
  let meaning = [{
    Whether the operands are in the relation `eq`, `ne`, `lt`, `le`, `gt` or `ge`. If either is a
    NaN, the answer is false with the prefix `o` and true with `u`. `uno` asks whether either is a
    NaN, `ord` whether neither is, and `true` and `false` ignore the operands.
  }];
  let arguments = (ins Arith_CmpFPredicateAttr:$predicate, FloatLike:$lhs, FloatLike:$rhs,
                       Arith_FastMath:$fastmath);
  let assemblyFormat =
      "$predicate `,` $lhs `,` $rhs" # fastMathFormat # "attr-dict `:` type($lhs)";
  let parameters = "%error: f32, %limit: f32";
  let usage = "olt, %error, %limit : f32";
  let hasFolder = 1;
  let hasCanonicalizer = 1;
}

def Arith_ConditionFits : PredOpTrait<"condition is signless i1 or has matching shape",
                                      CPred<"select::condition_fits(ir, *op)">>;

def Arith_SelectOp
    : Arith_Op<"select", [
    Pure, AllTypesMatch<["true_value", "false_value", "result"]>, Arith_ConditionFits,
    SelectLikeOpInterface]> {
  let summary = "choice between two values";
  let meaning = [{
    `true_value` if the condition holds, and `false_value` if not. Poison in the other one does no
    harm. A vector or tensor of conditions chooses each element, and its type is written first.
  }];
  let arguments = (ins BoolLike:$condition, AnyType:$true_value, AnyType:$false_value);
  let results = (outs AnyType:$result);
  let parameters = "%mask: vector<4xi1>, %new: vector<4xf32>, %old: vector<4xf32>";
  let usage = "%mask, %new, %old : vector<4xi1>, vector<4xf32>";
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
  let hasFolder = 1;
}

#endif
