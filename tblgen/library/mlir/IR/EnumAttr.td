// Integer enums and bit enums, and the attributes that hold them.
#ifndef MLIR_IR_ENUMATTR_TD
#define MLIR_IR_ENUMATTR_TD

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/Properties.td"

// Cases. `sym` names one in Rust, and `keyword` in MLIR text.

class EnumCase<string sym, int n, string keyword, int size> {
  string symbol = sym;
  int value = n;
  string str = keyword;
  int width = size;
}

// A case is also a constraint that only its own value satisfies.
class IntEnumAttrCaseBase<I type, string sym, string keyword, int n>
    : EnumCase<sym, n, keyword, type.bitwidth>, SignlessIntegerAttrBase<type, "case " # keyword> {
  let predicate = EqualsPred<n # " : " # type.builderCall>;
}

class BitEnumCaseBase<string sym, int n, string keyword, int size> : EnumCase<sym, n, keyword, size>;
class BitEnumCaseNone<string sym, string keyword, int size> : BitEnumCaseBase<sym, 0, keyword, size>;
class BitEnumCaseBit<string sym, int position, string keyword, int size>
    : BitEnumCaseBase<sym, !shl(1, position), keyword, size>;
class BitEnumCaseGroup<string sym, list<BitEnumCaseBase> cases, string keyword = sym>
    : BitEnumCaseBase<sym, !foldl(0, cases, all, case, !or(all, case.value)), keyword, 64>;

class BitEnumAttrCaseBase<I type, string sym, int n, string keyword = sym>
    : BitEnumCaseBase<sym, n, keyword, type.bitwidth>, SignlessIntegerAttrBase<type, "case " # keyword>;
class BitEnumAttrCaseBit<I type, string sym, int position, string keyword = sym>
    : BitEnumAttrCaseBase<type, sym, !shl(1, position), keyword>;
class BitEnumAttrCaseGroup<I type, string sym, list<BitEnumCaseBase> cases, string keyword = sym>
    : BitEnumAttrCaseBase<type, sym, !foldl(0, cases, all, case, !or(all, case.value)), keyword>;

// Enums.

class EnumInfo<string name, string desc, list<EnumCase> cases, int size> {
  // The name of the Rust type.
  string className = name;
  string summary = desc;
  string description = "";
  // The module in which other crates find the Rust type.
  string rustPath = "";
  // Cases may be added later, so the Rust enum is `#[non_exhaustive]`.
  bit nonExhaustive = 0;
  list<EnumCase> enumerants = cases;
  int bitwidth = size;

  // Accepted and ignored.
  string cppNamespace = "";
  string cppType = cppNamespace # "::" # name;
  string underlyingType = "";
  string underlyingToSymbolFnName = "";
  string stringToSymbolFnName = "";
  string symbolToStringFnName = "";
  string symbolToStringFnRetType = "";
  string maxEnumValFnName = "";
}

class BitEnumBase<list<BitEnumCaseBase> cases> {
  int validBits = !foldl(0, cases, all, case, !or(all, case.value));
  // What is printed between cases: `|` or `,`, with any spaces.
  string separator = "|";
  // Whether a group is printed in place of its bits, not beside them.
  bit printBitEnumPrimaryGroups = 0;
  bit printBitEnumQuoted = 0;
}

class IntEnum<string name, string desc, list<EnumCase> cases, int size>
    : EnumInfo<name, !if(!empty(desc), "allowed i" # size # " cases: " #
                         !interleave(!foreach(case, cases, case.value), ", "), desc), cases, size>;
class BitEnum<string name, string desc, list<BitEnumCaseBase> cases, int size>
    : EnumInfo<name, desc, cases, size>, BitEnumBase<cases>;

// Enums that are also integer attributes, written as a keyword in a format.

class IntEnumPred<list<EnumCase> cases> : OneOfPred<"Value", !foreach(case, cases, case.value)>;
class BitEnumPred<list<EnumCase> cases>
    : WithinMaskPred<!foldl(0, cases, all, case, !or(all, case.value))>;

class EnumAttrInfo<I type, string name, string desc, list<EnumCase> cases, Pred isCase>
    : EnumInfo<name, desc, cases, type.bitwidth>, SignlessIntegerAttrBase<type, desc> {
  let predicate = And<[AttrClassPred<"Integer">, TypeOfPred<type.predicate>, isCase]>;

  // Accepted and ignored.
  bit genSpecializedAttr = 1;
  string specializedAttrClassName = name # "Attr";
  Attr baseAttrClass = ?;
  code parameterParser = "";
  code parameterPrinter = "";
}
class IntEnumAttr<I type, string name, string desc, list<EnumCase> cases>
    : EnumAttrInfo<type, name,
                   !if(!empty(desc), "allowed " # type.summary # " cases: " #
                       !interleave(!foreach(case, cases, case.value), ", "), desc),
                   cases, IntEnumPred<cases>>;
class BitEnumAttr<I type, string name, string desc, list<BitEnumCaseBase> cases>
    : EnumAttrInfo<type, name, desc, cases, BitEnumPred<cases>>, BitEnumBase<cases> {
  let printBitEnumQuoted = 1;
  code parseSeparatorFn = "";
}

class IntEnumAttrBase<I type, list<IntEnumAttrCaseBase> cases, string desc>
    : SignlessIntegerAttrBase<type, desc> {
  let predicate = And<[NumberAttr<"Integer", type>.predicate, IntEnumPred<cases>]>;
}
class BitEnumAttrBase<I type, list<BitEnumCaseBase> cases, string desc>
    : SignlessIntegerAttrBase<type, desc> {
  let predicate = And<[NumberAttr<"Integer", type>.predicate, BitEnumPred<cases>]>;
}

class DefaultValuedEnumAttr<EnumAttrInfo base, EnumCase case> : DefaultValuedAttr<base, case.symbol>;
// The case with this keyword, or several joined by `|`, as a constant.
class ConstantEnumCase<Attr base, string keyword> : ConstantAttr<base, keyword>;
class ConstantEnumCaseBase<Attr base, EnumInfo info, string keyword> : ConstantAttr<base, keyword>;

// An enum as a parameter, as a dialect attribute of its own, and as a property.

class EnumParameter<EnumInfo info> : AttrParameter<info.className, info.summary> {
  EnumInfo enum = info;
}

class EnumAttr<Dialect owner, EnumInfo info, string keyword = "", list<Trait> defTraits = []>
    : AttrDef<owner, info.className, defTraits> {
  EnumInfo enum = info;
  let summary = info.summary;
  let description = info.description;
  let mnemonic = keyword;
  let parameters = (ins EnumParameter<info>:$value);
  let assemblyFormat = "$value";
}

class EnumProp<EnumInfo info> : AttrProp<SignlessIntegerAttrBase<I<info.bitwidth>, info.summary>> {
  EnumInfo enum = info;
  let encoding = "integer";
  let predicate = And<[NumberAttr<"Integer", I<info.bitwidth>>.predicate,
                       !if(!isa<BitEnumBase>(info), BitEnumPred<info.enumerants>,
                           IntEnumPred<info.enumerants>)]>;
}

class NamedEnumProp<EnumInfo info, string name> : EnumProp<info> { let needsCpp = 1; }
class EnumPropWithAttrForm<EnumInfo info, Attr form> : EnumProp<info> {
  let needsCpp = 1;
  let encoding = "";
  let predicate = TruePred;
}
class NamedEnumPropWithAttrForm<EnumInfo info, string name, Attr form> : EnumPropWithAttrForm<info, form>;

// The same for each width.

class I32EnumCase<string s, int n, string k = s> : EnumCase<s, n, k, 32>;
class I32EnumAttrCase<string s, int n, string k = s> : IntEnumAttrCaseBase<I32, s, k, n>;
class I32Enum<string n, string d, list<EnumCase> c> : IntEnum<n, d, c, 32>;
class I32EnumAttr<string n, string d, list<EnumCase> c> : IntEnumAttr<I32, n, d, c>;

class I64EnumCase<string s, int n, string k = s> : EnumCase<s, n, k, 64>;
class I64EnumAttrCase<string s, int n, string k = s> : IntEnumAttrCaseBase<I64, s, k, n>;
class I64Enum<string n, string d, list<EnumCase> c> : IntEnum<n, d, c, 64>;
class I64EnumAttr<string n, string d, list<EnumCase> c> : IntEnumAttr<I64, n, d, c>;

class I8BitEnumCase<string s, int n, string k = s> : BitEnumCaseBase<s, n, k, 8>;
class I8BitEnumCaseNone<string s, string k = s> : BitEnumCaseNone<s, k, 8>;
class I8BitEnumCaseBit<string s, int p, string k = s> : BitEnumCaseBit<s, p, k, 8>;
class I8BitEnumAttrCase<string s, int n, string k = s> : BitEnumAttrCaseBase<I8, s, n, k>;
class I8BitEnumAttrCaseNone<string s, string k = s> : I8BitEnumAttrCase<s, 0, k>;
class I8BitEnumAttrCaseBit<string s, int p, string k = s> : BitEnumAttrCaseBit<I8, s, p, k>;
class I8BitEnumAttrCaseGroup<string s, list<BitEnumCaseBase> c, string k = s>
    : BitEnumAttrCaseGroup<I8, s, c, k>;
class I8BitEnum<string n, string d, list<BitEnumCaseBase> c> : BitEnum<n, d, c, 8>;
class I8BitEnumAttr<string n, string d, list<BitEnumCaseBase> c> : BitEnumAttr<I8, n, d, c>;

class I16BitEnumCase<string s, int n, string k = s> : BitEnumCaseBase<s, n, k, 16>;
class I16BitEnumCaseNone<string s, string k = s> : BitEnumCaseNone<s, k, 16>;
class I16BitEnumCaseBit<string s, int p, string k = s> : BitEnumCaseBit<s, p, k, 16>;
class I16BitEnumAttrCase<string s, int n, string k = s> : BitEnumAttrCaseBase<I16, s, n, k>;
class I16BitEnumAttrCaseNone<string s, string k = s> : I16BitEnumAttrCase<s, 0, k>;
class I16BitEnumAttrCaseBit<string s, int p, string k = s> : BitEnumAttrCaseBit<I16, s, p, k>;
class I16BitEnumAttrCaseGroup<string s, list<BitEnumCaseBase> c, string k = s>
    : BitEnumAttrCaseGroup<I16, s, c, k>;
class I16BitEnum<string n, string d, list<BitEnumCaseBase> c> : BitEnum<n, d, c, 16>;
class I16BitEnumAttr<string n, string d, list<BitEnumCaseBase> c> : BitEnumAttr<I16, n, d, c>;

class I32BitEnumCase<string s, int n, string k = s> : BitEnumCaseBase<s, n, k, 32>;
class I32BitEnumCaseNone<string s, string k = s> : BitEnumCaseNone<s, k, 32>;
class I32BitEnumCaseBit<string s, int p, string k = s> : BitEnumCaseBit<s, p, k, 32>;
class I32BitEnumAttrCase<string s, int n, string k = s> : BitEnumAttrCaseBase<I32, s, n, k>;
class I32BitEnumAttrCaseNone<string s, string k = s> : I32BitEnumAttrCase<s, 0, k>;
class I32BitEnumAttrCaseBit<string s, int p, string k = s> : BitEnumAttrCaseBit<I32, s, p, k>;
class I32BitEnumAttrCaseGroup<string s, list<BitEnumCaseBase> c, string k = s>
    : BitEnumAttrCaseGroup<I32, s, c, k>;
class I32BitEnum<string n, string d, list<BitEnumCaseBase> c> : BitEnum<n, d, c, 32>;
class I32BitEnumAttr<string n, string d, list<BitEnumCaseBase> c> : BitEnumAttr<I32, n, d, c>;

class I64BitEnumCase<string s, int n, string k = s> : BitEnumCaseBase<s, n, k, 64>;
class I64BitEnumCaseNone<string s, string k = s> : BitEnumCaseNone<s, k, 64>;
class I64BitEnumCaseBit<string s, int p, string k = s> : BitEnumCaseBit<s, p, k, 64>;
class I64BitEnumAttrCase<string s, int n, string k = s> : BitEnumAttrCaseBase<I64, s, n, k>;
class I64BitEnumAttrCaseNone<string s, string k = s> : I64BitEnumAttrCase<s, 0, k>;
class I64BitEnumAttrCaseBit<string s, int p, string k = s> : BitEnumAttrCaseBit<I64, s, p, k>;
class I64BitEnumAttrCaseGroup<string s, list<BitEnumCaseBase> c, string k = s>
    : BitEnumAttrCaseGroup<I64, s, c, k>;
class I64BitEnum<string n, string d, list<BitEnumCaseBase> c> : BitEnum<n, d, c, 64>;
class I64BitEnumAttr<string n, string d, list<BitEnumCaseBase> c> : BitEnumAttr<I64, n, d, c>;

#endif
