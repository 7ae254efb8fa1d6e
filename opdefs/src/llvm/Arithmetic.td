// Constants, arithmetic, comparisons and casts.

def LLVM_ConstantOp : LLVM_Op<"mlir.constant", [Pure, ConstantLike]> {
  let summary = "constant number, vector, array or structure";
  let description = LLVM_Example<
    "An integer attribute may be of another width than the result, or an `index`. Elements fill a "
    "vector or nested arrays, a string an array of `i8`, and a list a structure.",
    "", "%0 = llvm.mlir.constant(12 : index) : i64">.text;
  let arguments = (ins AnyAttr:$value);
  let results = (outs LLVM_Type:$res);
  let assemblyFormat = "`(` $value `)` attr-dict `:` type($res)";
  let hasVerifier = 1;
}

class LLVM_FillerOp<string keyword, string what, string prose> : LLVM_Op<"mlir." # keyword, [Pure]> {
  let summary = what;
  let description
      = LLVM_Example<prose, "", "%0 = llvm.mlir." # keyword # " : !llvm.struct<(i32, ptr)>">.text;
  let results = (outs LLVM_Type:$res);
  let assemblyFormat = "attr-dict `:` type($res)";
}
def LLVM_ZeroOp : LLVM_FillerOp<"zero", "value with every bit clear", "As a pointer, it is null.">;
def LLVM_UndefOp : LLVM_FillerOp<"undef", "arbitrary value", "Each use may see different bits.">;
def LLVM_PoisonOp : LLVM_FillerOp<"poison", "value that must not be relied on",
                                  "Aggregates are built by inserting their parts into it.">;

// Binary operators.

class LLVM_BinaryOp<string mnemonic, string what, string prose, Type type, string example,
                    dag flags, list<Trait> traits>
    : LLVM_Op<mnemonic, !listconcat([SameOperandsAndResultType], traits)> {
  let summary = what;
  let description = LLVM_Example<prose, "%a: " # example # ", %b: " # example,
                                 "%0 = llvm." # mnemonic # " %a, %b : " # example>.text;
  let arguments = !con((ins type:$lhs, type:$rhs), flags);
  let results = (outs type:$res);
  let assemblyFormat = "$lhs `,` $rhs attr-dict `:` type($res)";
  let llvm = Instruction<mnemonic>;
}
class LLVM_IntegerOp<string mnemonic, string what, string prose, list<Trait> traits,
                     dag flags = (ins)>
    : LLVM_BinaryOp<mnemonic, what, prose, LLVM_Integers, "i32", flags, traits>;

class LLVM_WrappingOp<string mnemonic, string what, list<Trait> traits = []>
    : LLVM_IntegerOp<mnemonic, what,
                     "It wraps around. With `overflow<nsw>` a signed overflow gives poison instead, "
                     "and with `overflow<nuw>` an unsigned one does.",
                     !listconcat([Pure], traits), (ins LLVM_Overflow:$overflowFlags)> {
  let assemblyFormat = [{
    $lhs `,` $rhs (custom<OverflowFlags>($overflowFlags)^)? attr-dict `:` type($res)
  }];
}
def LLVM_AddOp : LLVM_WrappingOp<"add", "integer sum", [Commutative]>;
def LLVM_SubOp : LLVM_WrappingOp<"sub", "integer difference">;
def LLVM_MulOp : LLVM_WrappingOp<"mul", "integer product", [Commutative]>;
def LLVM_ShlOp : LLVM_WrappingOp<"shl", "shift to the left"> { let hasFolder = 1; }

class LLVM_ExactOp<string mnemonic, string what, Trait effects>
    : LLVM_IntegerOp<mnemonic, what, "With `exact`, a remainder makes the result poison.", [effects],
                     (ins UnitAttr:$isExact)> {
  let assemblyFormat = "(`exact` $isExact^)? $lhs `,` $rhs attr-dict `:` type($res)";
}
// A division can trap, so it must not run early.
def LLVM_UDivOp : LLVM_ExactOp<"udiv", "unsigned quotient", NoMemoryEffect>;
def LLVM_SDivOp : LLVM_ExactOp<"sdiv", "signed quotient, rounded toward zero", NoMemoryEffect>;
def LLVM_LShrOp : LLVM_ExactOp<"lshr", "shift to the right that fills with zeros", Pure>;
def LLVM_AShrOp : LLVM_ExactOp<"ashr", "shift to the right that keeps the sign", Pure>;

def LLVM_URemOp : LLVM_IntegerOp<"urem", "unsigned remainder", "The divisor must not be zero.",
                                 [NoMemoryEffect]>;
def LLVM_SRemOp : LLVM_IntegerOp<"srem", "signed remainder", "It has the sign of the dividend.",
                                 [NoMemoryEffect]>;
def LLVM_AndOp : LLVM_IntegerOp<"and", "bitwise and", "Keeps the bits set in both.", [Pure]>;
def LLVM_XOrOp : LLVM_IntegerOp<"xor", "bitwise exclusive or", "Sets the bits that differ.", [Pure]>;
def LLVM_OrOp : LLVM_IntegerOp<"or", "bitwise or",
                               "With `disjoint`, a bit set in both makes the result poison.", [Pure],
                               (ins UnitAttr:$isDisjoint)> {
  let hasFolder = 1;
  let assemblyFormat = "(`disjoint` $isDisjoint^)? $lhs `,` $rhs attr-dict `:` type($res)";
}

class LLVM_FloatOp<string mnemonic, string what>
    : LLVM_BinaryOp<mnemonic, what, "It follows IEEE 754, except as `fastmathFlags` allows.",
                    LLVM_Floats, "f32", (ins LLVM_Fastmath:$fastmathFlags), [Pure]>;
def LLVM_FAddOp : LLVM_FloatOp<"fadd", "float sum">;
def LLVM_FSubOp : LLVM_FloatOp<"fsub", "float difference">;
def LLVM_FMulOp : LLVM_FloatOp<"fmul", "float product">;
def LLVM_FDivOp : LLVM_FloatOp<"fdiv", "float quotient">;
def LLVM_FRemOp : LLVM_FloatOp<"frem", "float remainder, with the sign of the dividend">;

def LLVM_FNegOp : LLVM_Op<"fneg", [Pure, SameOperandsAndResultType]> {
  let summary = "float negation";
  let description
      = LLVM_Example<"Flips the sign bit, even of a NaN.", "%a: f32", "%0 = llvm.fneg %a : f32">.text;
  let arguments = (ins LLVM_Floats:$operand, LLVM_Fastmath:$fastmathFlags);
  let results = (outs LLVM_Floats:$res);
  let assemblyFormat = "$operand attr-dict `:` type($res)";
  let llvm = Instruction<"fneg">;
}

// Comparing and choosing.

class LLVM_CompareOp<string mnemonic> : LLVM_Op<mnemonic, [
    Pure, AllTypesMatch<["lhs", "rhs"]>,
    TypeMatchesShapeOf<"result type has i1 element type and same shape as operands", "lhs", "res",
                       I1>]> {
  let results = (outs LLVM_Bools:$res);
  let llvm = Instruction<mnemonic>;
}

def LLVM_Comparable : AnyTypeOf<[LLVM_Integers, LLVM_Pointers]>;
def LLVM_ICmpOp : LLVM_CompareOp<"icmp"> {
  let summary = "comparison of integers or pointers";
  let hasFolder = 1;
  let description = LLVM_Example<"The predicate says whether they are signed.", "%a: i32, %b: i32",
                                 "%0 = llvm.icmp \"slt\" %a, %b : i32">.text;
  let arguments = (ins LLVM_ICmpPredicate:$predicate, LLVM_Comparable:$lhs, LLVM_Comparable:$rhs);
  let assemblyFormat = "custom<IntegerPredicate>($predicate) $lhs `,` $rhs attr-dict `:` type($lhs)";
}

def LLVM_FCmpOp : LLVM_CompareOp<"fcmp"> {
  let summary = "comparison of floats";
  let description = LLVM_Example<
    "If either is a NaN, predicates that start with `o` fail and those that start with `u` hold.",
    "%a: f32, %b: f32", "%0 = llvm.fcmp \"oge\" %a, %b : f32">.text;
  let arguments = (ins LLVM_FCmpPredicate:$predicate, LLVM_Floats:$lhs, LLVM_Floats:$rhs,
                       LLVM_Fastmath:$fastmathFlags);
  let assemblyFormat = "custom<FloatPredicate>($predicate) $lhs `,` $rhs attr-dict `:` type($lhs)";
}

def LLVM_SelectOp : LLVM_Op<"select", [
    Pure, AllTypesMatch<["trueValue", "falseValue", "res"]>,
    Requires<"needs one condition, or one for each lane",
             Or<[TypeIsPred<"condition", I1>,
                 CPred<"verify::have_same_lanes(ir, op.condition(ir).ty(ir), op.res(ir).ty(ir))">]>>]> {
  let summary = "one of two values";
  let description = LLVM_Example<"A vector of conditions chooses lane by lane.",
    "%c: i1, %a: f32, %b: f32", "%0 = llvm.select %c, %a, %b : i1, f32">.text;
  let arguments = (ins LLVM_Bools:$condition, LLVM_Type:$trueValue, LLVM_Type:$falseValue,
                       LLVM_Fastmath:$fastmathFlags);
  let results = (outs LLVM_Type:$res);
  let assemblyFormat = [{
    $condition `,` $trueValue `,` $falseValue attr-dict `:` type($condition) `,` type($res)
  }];
  let llvm = Instruction<"select", "typed">;
}

def LLVM_FreezeOp : LLVM_Op<"freeze", [Pure, SameOperandsAndResultType]> {
  let summary = "value that is never poison";
  let description = LLVM_Example<"Poison and undefined bits become some fixed ones.", "%a: i32",
                                 "%0 = llvm.freeze %a : i32">.text;
  let arguments = (ins LLVM_Type:$val);
  let results = (outs LLVM_Type:$res);
  let assemblyFormat = "$val attr-dict `:` type($val)";
  let llvm = Instruction<"freeze">;
}

// Casts.

class LLVM_CastOp<string mnemonic, string what, string prose, Type from, Type to, string source,
                  string target, dag flags = (ins)> : LLVM_Op<mnemonic, [Pure]> {
  let summary = what;
  let description = LLVM_Example<prose, "%a: " # source,
                                 "%0 = llvm." # mnemonic # " %a : " # source # " to " # target>.text;
  let arguments = !con((ins from:$arg), flags);
  let results = (outs to:$res);
  let assemblyFormat = "$arg attr-dict `:` type($arg) `to` type($res)";
  let verifier = "verify::same_lanes(ir, *op)";
  let llvm = Instruction<mnemonic, "cast">;
}
class LLVM_UnsignedCastOp<string mnemonic, string what, Type to, string target>
    : LLVM_CastOp<mnemonic, what, "With `nneg`, a set sign bit makes the result poison.",
                  LLVM_Integers, to, "i8", target, (ins UnitAttr:$nonNeg)> {
  let assemblyFormat = "(`nneg` $nonNeg^)? $arg attr-dict `:` type($arg) `to` type($res)";
}

let verifier = "verify::widens(ir, *op)" in {
  def LLVM_ZExtOp : LLVM_UnsignedCastOp<"zext", "widening of an unsigned integer", LLVM_Integers,
                                        "i32">;
  def LLVM_SExtOp : LLVM_CastOp<"sext", "widening of a signed integer", "The new bits copy the sign.",
                                LLVM_Integers, LLVM_Integers, "i8", "i32">;
}
def LLVM_TruncOp : LLVM_CastOp<"trunc", "narrowing of an integer", "Keeps the low bits.",
                               LLVM_Integers, LLVM_Integers, "i32", "i8",
                               (ins LLVM_Overflow:$overflowFlags)> {
  let assemblyFormat = [{
    $arg (custom<OverflowFlags>($overflowFlags)^)? attr-dict `:` type($arg) `to` type($res)
  }];
  let verifier = "verify::narrows(ir, *op)";
}
def LLVM_FPExtOp : LLVM_CastOp<"fpext", "widening of a float", "The value stays the same.",
                               LLVM_Floats, LLVM_Floats, "f32", "f64"> {
  let verifier = "verify::widens(ir, *op)";
}
def LLVM_FPTruncOp : LLVM_CastOp<"fptrunc", "narrowing of a float", "Rounds to the nearest.",
                                 LLVM_Floats, LLVM_Floats, "f64", "f32"> {
  let verifier = "verify::narrows(ir, *op)";
}
def LLVM_UIToFPOp : LLVM_UnsignedCastOp<"uitofp", "float nearest to an unsigned integer",
                                        LLVM_Floats, "f32">;
def LLVM_SIToFPOp : LLVM_CastOp<"sitofp", "float nearest to a signed integer", "A tie goes to even.",
                                LLVM_Integers, LLVM_Floats, "i32", "f32">;
def LLVM_FPToUIOp : LLVM_CastOp<"fptoui", "integer part of a float, unsigned",
                                "It is poison if it does not fit.", LLVM_Floats, LLVM_Integers, "f32",
                                "i32">;
def LLVM_FPToSIOp : LLVM_CastOp<"fptosi", "integer part of a float, signed",
                                "It is poison if it does not fit.", LLVM_Floats, LLVM_Integers, "f32",
                                "i32">;
def LLVM_PtrToIntOp : LLVM_CastOp<"ptrtoint", "address as a number", "It is cut or padded to fit.",
                                  LLVM_Pointers, LLVM_Integers, "!llvm.ptr", "i64">;
def LLVM_IntToPtrOp : LLVM_CastOp<"inttoptr", "number as an address", "It is cut or padded to fit.",
                                  LLVM_Integers, LLVM_Pointers, "i64", "!llvm.ptr",
                                  LLVM_Kept<["dereferenceable"]>.arguments>;
def LLVM_AddrSpaceCastOp : LLVM_CastOp<"addrspacecast", "pointer in another address space",
                                       "Both refer to the same memory.", LLVM_Pointers, LLVM_Pointers,
                                       "!llvm.ptr", "!llvm.ptr<1>"> {
  let folder = "fold::fold_cast_chain(ir, *op)";
}
def LLVM_BitcastOp : LLVM_CastOp<"bitcast", "the same bits as another type",
                                 "Both types have the same size.", LLVM_AnyNonAggregate,
                                 LLVM_AnyNonAggregate, "f32", "i32"> {
  let verifier = "verify::keeps_bits(ir, *op)";
  let folder = "fold::fold_cast_chain(ir, *op)";
}
