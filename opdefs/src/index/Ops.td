// The index dialect itself, and its ops.
#ifndef INDEX_OPS_TD
#define INDEX_OPS_TD

include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpAsmInterface.td"
include "mlir/Interfaces/CastInterfaces.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Index_Dialect : Dialect {
  let name = "index";
  let summary = "Arithmetic on indices of any width";
  let description = [{
    Computes with scalars of type `index`. Unlike `arith`, it folds only what comes out the same
    whether an index has 32 bits or 64. Its way down is to `arith`, with 64 bits; a cast of an
    integer that is not signless goes straight to `llvm`.
  }];
  let rustPath = "::toy_opdefs::index";
  let traits = [ExactFormats, Inlinable, Replaceable];
  let initializer = "ranges::attach(context)";
  let dependentDialects = ["::toy_opdefs::arith::dialect"];
}

defvar Index_Predicates = ["eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"];

def IndexCmpPredicate : I32EnumAttr<"IndexCmpPredicate", "index comparison predicate kind",
    !foreach(n, !range(Index_Predicates), I32EnumAttrCase<Index_Predicates[n], n>)> {
  let description = "A relation between indices, read as signed (`s`) or as unsigned (`u`).";
  let rustPath = "::toy_opdefs::index";
}
def IndexCmpPredicateAttr : EnumAttr<Index_Dialect, IndexCmpPredicate, "cmp_predicate">;

// Its description is its `meaning`, and then a function in which the op is followed by `usage`.
class Index_Op<string mnemonic, string noun, string meaning, string usage, list<Trait> traits>
    : Op<Index_Dialect, mnemonic, traits> {
  let summary = noun;
  let description = meaning # "\n\n```mlir\nfunc.func @example(%a: index, %b: index) {\n  %0 = index." #
                    mnemonic # usage # "\n  return\n}\n```\n";
}

class Index_BinaryOp<string mnemonic, string noun, string meaning, list<Trait> traits>
    : Index_Op<mnemonic, noun, meaning, " %a, %b", traits> {
  let arguments = (ins Index:$lhs, Index:$rhs);
  let results = (outs Index:$result);
  let assemblyFormat = "$lhs `,` $rhs attr-dict";
}

// The low bits of the result depend on those of the operands alone, so it folds at any width.
class Index_WrappingOp<string mnemonic, string noun, string meaning, list<Trait> traits = [Commutative]>
    : Index_BinaryOp<mnemonic, noun, meaning, traits # [Pure, FoldsByLowering]>;
class Index_DivisionOp<string mnemonic, string noun, string meaning>
    : Index_BinaryOp<mnemonic, noun, meaning # " To divide by zero, or to overflow, is undefined.", [NoMemoryEffect]>;
class Index_ExtremeOp<string mnemonic, string noun, string meaning>
    : Index_BinaryOp<mnemonic, noun, meaning, [Commutative, Pure]>;
class Index_ShiftOp<string mnemonic, string noun, string meaning>
    : Index_BinaryOp<mnemonic, noun, meaning # " A shift by the width or more gives poison.", [Pure]>;

def Index_AddOp : Index_WrappingOp<"add", "addition", "The sum, which wraps around.">;
def Index_SubOp : Index_WrappingOp<"sub", "subtraction", "`lhs` less `rhs`, which wraps around.", []>;
def Index_MulOp : Index_WrappingOp<"mul", "multiplication", "The product, which wraps around.">;
def Index_AndOp : Index_WrappingOp<"and", "bitwise and", "The bits that are set in both.">;
def Index_OrOp : Index_WrappingOp<"or", "bitwise or", "The bits that are set in either.">;
def Index_XOrOp : Index_WrappingOp<"xor", "bitwise exclusive or", "The bits in which they differ.">;

def Index_DivSOp : Index_DivisionOp<"divs", "signed division", "The quotient, rounded toward zero.">;
def Index_DivUOp : Index_DivisionOp<"divu", "unsigned division", "The quotient, rounded down.">;
def Index_CeilDivSOp : Index_DivisionOp<"ceildivs", "signed division upward", "The quotient, rounded up.">;
def Index_CeilDivUOp : Index_DivisionOp<"ceildivu", "unsigned division upward", "The quotient, rounded up.">;
def Index_FloorDivSOp : Index_DivisionOp<"floordivs", "signed division downward", "The quotient, rounded down.">;
def Index_RemSOp : Index_DivisionOp<"rems", "signed remainder", "What `divs` leaves, with the sign of `lhs`.">;
def Index_RemUOp : Index_DivisionOp<"remu", "unsigned remainder", "What `divu` leaves.">;

def Index_MaxSOp : Index_ExtremeOp<"maxs", "signed maximum", "The greater of two signed numbers.">;
def Index_MaxUOp : Index_ExtremeOp<"maxu", "unsigned maximum", "The greater of two unsigned numbers.">;
def Index_MinSOp : Index_ExtremeOp<"mins", "signed minimum", "The lesser of two signed numbers.">;
def Index_MinUOp : Index_ExtremeOp<"minu", "unsigned minimum", "The lesser of two unsigned numbers.">;

def Index_ShlOp : Index_ShiftOp<"shl", "left shift", "`lhs` moved up by `rhs` bits.">;
def Index_ShrSOp : Index_ShiftOp<"shrs", "signed right shift", "`lhs` moved down by `rhs` bits, keeping its sign.">;
def Index_ShrUOp : Index_ShiftOp<"shru", "unsigned right shift", "`lhs` moved down by `rhs` bits, behind zeros.">;

class Index_CastOp<string mnemonic, string noun, string fill>
    : Index_Op<mnemonic, noun, "An index as an integer, or the other way round. New bits are " # fill # ".",
               " %a : index to i32", [Pure, InterfaceModel<CastOpInterface, "crate::arith::cast::OneIndex">]> {
  let arguments = (ins AnyTypeOf<[AnyInteger, Index]>:$input);
  let results = (outs AnyTypeOf<[AnyInteger, Index]>:$output);
  let assemblyFormat = "$input attr-dict `:` type($input) `to` type($output)";
}

def Index_CastSOp : Index_CastOp<"casts", "signed cast", "copies of the sign">;
def Index_CastUOp : Index_CastOp<"castu", "unsigned cast", "zero">;

def Index_CmpOp : Index_Op<"cmp", "comparison", "Whether the relation holds.", " slt(%a, %b)", [Pure]> {
  let arguments = (ins IndexCmpPredicateAttr:$pred, Index:$lhs, Index:$rhs);
  let results = (outs I1:$result);
  let assemblyFormat = "`` $pred `(` $lhs `,` $rhs `)` attr-dict";
}

def Index_SizeOfOp : Index_Op<"sizeof", "width of an index", "How many bits an index has where the program runs.", "", [Pure]> {
  let results = (outs Index:$result);
  let assemblyFormat = "attr-dict";
}

class Index_LiteralOp<string mnemonic, string noun, string usage, Attr attr, Type type>
    : Index_Op<mnemonic, noun, "The value of its attribute.", usage,
               [ConstantLike, Pure, DeclareOpInterfaceMethods<OpAsmOpInterface>]> {
  let arguments = (ins attr:$value);
  let results = (outs type:$result);
  let assemblyFormat = "attr-dict $value";
}

def Index_ConstantOp : Index_LiteralOp<"constant", "constant index", " 42", IndexAttr, Index>;
def Index_BoolConstantOp : Index_LiteralOp<"bool.constant", "constant truth value", " true", BoolAttr, I1>;

#endif
