// The arith dialect itself, its enums, and what its ops share with those of other dialects.
#ifndef ARITH_BASE_TD
#define ARITH_BASE_TD

include "Laws.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Arith_Dialect : Dialect {
  let name = "arith";
  let summary = "Integer and floating-point arithmetic";
  let description = [{
    Constants, arithmetic, comparisons and casts. Integers have no sign of their own: they are in
    two's complement, and each op says how it reads them. On vectors and tensors, the ops work
    element by element. An op with a poison operand gives poison, unless it says otherwise.
  }];
  let rustPath = "::toy_opdefs::arith";
  let traits = [ExactFormats, Inlinable];
  let initializer = "ranges::attach(context)";
  let materializer = "materialize(builder, value, ty)";
}

let rustPath = "::toy_opdefs::arith" in {

def Arith_CmpIPredicateAttr : I64EnumAttr<"CmpIPredicate", "", [
  I64EnumAttrCase<"eq", 0>, I64EnumAttrCase<"ne", 1>, I64EnumAttrCase<"slt", 2>,
  I64EnumAttrCase<"sle", 3>, I64EnumAttrCase<"sgt", 4>, I64EnumAttrCase<"sge", 5>,
  I64EnumAttrCase<"ult", 6>, I64EnumAttrCase<"ule", 7>, I64EnumAttrCase<"ugt", 8>,
  I64EnumAttrCase<"uge", 9>]> {
  let description = "A relation between integers, read as signed (`s`) or as unsigned (`u`).";
}

def Arith_CmpFPredicateAttr : I64EnumAttr<"CmpFPredicate", "", [
  I64EnumAttrCase<"AlwaysFalse", 0, "false">, I64EnumAttrCase<"oeq", 1>, I64EnumAttrCase<"ogt", 2>,
  I64EnumAttrCase<"oge", 3>, I64EnumAttrCase<"olt", 4>, I64EnumAttrCase<"ole", 5>,
  I64EnumAttrCase<"one", 6>, I64EnumAttrCase<"ord", 7>, I64EnumAttrCase<"ueq", 8>,
  I64EnumAttrCase<"ugt", 9>, I64EnumAttrCase<"uge", 10>, I64EnumAttrCase<"ult", 11>,
  I64EnumAttrCase<"ule", 12>, I64EnumAttrCase<"une", 13>, I64EnumAttrCase<"uno", 14>,
  I64EnumAttrCase<"AlwaysTrue", 15, "true">]> {
  let description = "A relation between floats, which a NaN makes false (`o`) or true (`u`).";
}

def AtomicRMWKindAttr : I64EnumAttr<"AtomicRMWKind", "", [
  I64EnumAttrCase<"addf", 0>, I64EnumAttrCase<"addi", 1>, I64EnumAttrCase<"andi", 2>,
  I64EnumAttrCase<"assign", 3>, I64EnumAttrCase<"maximumf", 4>, I64EnumAttrCase<"maxnumf", 5>,
  I64EnumAttrCase<"maxs", 6>, I64EnumAttrCase<"maxu", 7>, I64EnumAttrCase<"minimumf", 8>,
  I64EnumAttrCase<"minnumf", 9>, I64EnumAttrCase<"mins", 10>, I64EnumAttrCase<"minu", 11>,
  I64EnumAttrCase<"mulf", 12>, I64EnumAttrCase<"muli", 13>, I64EnumAttrCase<"ori", 14>,
  I64EnumAttrCase<"xori", 15>]> {
  let description = "How an atomic update or a reduction combines two values.";
}

def Arith_RoundingModeAttr : I32EnumAttr<"RoundingMode", "Floating point rounding mode", [
  I32EnumAttrCase<"to_nearest_even", 0>, I32EnumAttrCase<"downward", 1>,
  I32EnumAttrCase<"upward", 2>, I32EnumAttrCase<"toward_zero", 3>,
  I32EnumAttrCase<"to_nearest_away", 4>]>;

defvar Arith_FastMathBits = [
  I32BitEnumAttrCaseBit<"reassoc", 0>, I32BitEnumAttrCaseBit<"nnan", 1>,
  I32BitEnumAttrCaseBit<"ninf", 2>, I32BitEnumAttrCaseBit<"nsz", 3>,
  I32BitEnumAttrCaseBit<"arcp", 4>, I32BitEnumAttrCaseBit<"contract", 5>,
  I32BitEnumAttrCaseBit<"afn", 6>];

def FastMathFlags : I32BitEnumAttr<"FastMathFlags", "Floating point fast math flags",
    !listconcat([I32BitEnumAttrCaseNone<"none">], Arith_FastMathBits,
                [I32BitEnumAttrCaseGroup<"fast", Arith_FastMathBits>])> {
  let description = "What an op on floats may assume, and which liberties it may take.";
  let separator = ",";
  let printBitEnumPrimaryGroups = 1;
}

def Arith_IntegerOverflowFlags
    : I32BitEnumAttr<"IntegerOverflowFlags", "Integer overflow arith flags", [
  I32BitEnumAttrCaseNone<"none">, I32BitEnumAttrCaseBit<"nsw", 0>,
  I32BitEnumAttrCaseBit<"nuw", 1>]> {
  let description = "Whether a signed (`nsw`) or an unsigned (`nuw`) overflow gives poison.";
  let separator = ", ";
}

}

let assemblyFormat = "`<` $value `>`" in {
  def Arith_FastMathAttr : EnumAttr<Arith_Dialect, FastMathFlags, "fastmath">;
  def Arith_IntegerOverflowAttr : EnumAttr<Arith_Dialect, Arith_IntegerOverflowFlags, "overflow">;
}

defvar Arith_FastMath = DefaultValuedAttr<Arith_FastMathAttr, "none">;
defvar Arith_Overflow = DefaultValuedAttr<Arith_IntegerOverflowAttr, "none">;

class Arith_BoolsShapedAs<string operand>
    : TypeMatchesShapeOf<"result type has i1 element type and same shape as operands", operand,
                         "result", I1>;

// An op that works element by element. Its description is its `meaning`, and then a function with
// these `parameters` in which the op is followed by the text `usage`. It folds by the first of its
// `laws` that applies.
class Arith_ElementwiseOp<Dialect dialect, string mnemonic, list<Trait> traits>
    : Op<dialect, mnemonic, traits # [NoMemoryEffect, ElementwiseMappable]> {
  string meaning = ?;
  string parameters = ?;
  string usage = ?;
  string resultNames = "%0";
  list<Arith_Law> laws = [];
  string fastMathFormat = " (`fastmath` `` $fastmath^)? ";
  string overflowFormat = " (`overflow` `` $overflowFlags^)? ";
  let description = meaning # "\n\n    ```mlir\n    func.func @example(" # parameters #
                    ") {\n      " # resultNames # " = " # dialect.name # "." # mnemonic # " " # usage #
                    "\n      return\n    }\n    ```\n";
  let folder = !foldl("", laws, chain, law,
                      !if(!empty(chain), law.rust, chain # ".or_else(|| " # law.rust # ")"));
}

class Arith_IntegerBinaryOpOf<Dialect dialect, string mnemonic, list<Trait> traits>
    : Arith_ElementwiseOp<dialect, mnemonic, traits # [SameOperandsAndResultType]> {
  let arguments = (ins SignlessIntegerOrIndexLike:$lhs, SignlessIntegerOrIndexLike:$rhs);
  let results = (outs SignlessIntegerOrIndexLike:$result);
  let assemblyFormat = "$lhs `,` $rhs attr-dict `:` type($result)";
  let parameters = "%a: i32, %b: i32";
  let usage = "%a, %b : i32";
}

class Arith_FloatUnaryOpOf<Dialect dialect, string mnemonic>
    : Arith_ElementwiseOp<dialect, mnemonic, [Pure, SameOperandsAndResultType]> {
  let arguments = (ins FloatLike:$operand, Arith_FastMath:$fastmath);
  let results = (outs FloatLike:$result);
  let assemblyFormat = "$operand" # fastMathFormat # "attr-dict `:` type($result)";
  let parameters = "%x: f64";
  let usage = "%x : f64";
}

class Arith_FloatBinaryOpOf<Dialect dialect, string mnemonic, list<Trait> traits = []>
    : Arith_ElementwiseOp<dialect, mnemonic, traits # [Pure, SameOperandsAndResultType]> {
  let arguments = (ins FloatLike:$lhs, FloatLike:$rhs, Arith_FastMath:$fastmath);
  let results = (outs FloatLike:$result);
  let assemblyFormat = "$lhs `,` $rhs" # fastMathFormat # "attr-dict `:` type($result)";
  let parameters = "%x: f64, %y: f64";
  let usage = "%x, %y : f64";
}

class Arith_Op<string mnemonic, list<Trait> traits>
    : Arith_ElementwiseOp<Arith_Dialect, mnemonic, traits>;

#endif
