// Enums and flags. Their numbers show in the generic form, so they are MLIR's.

class LLVM_EnumAttr<EnumInfo info, string keyword> : EnumAttr<LLVM_Dialect, info, keyword> {
  let assemblyFormat = "`<` $value `>`";
}

def LLVM_FastmathFlags : I32BitEnum<"FastmathFlags", "LLVM fastmath flags", [
  I32BitEnumCaseNone<"none">, I32BitEnumCaseBit<"nnan", 0>, I32BitEnumCaseBit<"ninf", 1>,
  I32BitEnumCaseBit<"nsz", 2>, I32BitEnumCaseBit<"arcp", 3>, I32BitEnumCaseBit<"contract", 4>,
  I32BitEnumCaseBit<"afn", 5>, I32BitEnumCaseBit<"reassoc", 6>, I32BitEnumCase<"fast", 127>]> {
  let separator = ", ";
  let printBitEnumPrimaryGroups = 1;
}
def LLVM_FastmathFlagsAttr : LLVM_EnumAttr<LLVM_FastmathFlags, "fastmath">;
def LLVM_Fastmath : DefaultValuedAttr<LLVM_FastmathFlagsAttr, "none">;

def LLVM_IntegerOverflowFlags
    : I32BitEnumAttr<"IntegerOverflowFlags", "LLVM integer overflow flags", [
  I32BitEnumCaseNone<"none">, I32BitEnumCaseBit<"nsw", 0>, I32BitEnumCaseBit<"nuw", 1>]> {
  let separator = ", ";
}
def LLVM_Overflow : DefaultValuedProp<EnumProp<LLVM_IntegerOverflowFlags>, "none">;

def LLVM_GEPNoWrapFlags : I32BitEnumAttr<"GEPNoWrapFlags", "LLVM address overflow flags", [
  I32BitEnumCaseNone<"none">, I32BitEnumCaseBit<"inbounds_flag", 0>, I32BitEnumCaseBit<"nusw", 1>,
  I32BitEnumCaseBit<"nuw", 2>, I32BitEnumCase<"inbounds", 3>]> {
  let printBitEnumPrimaryGroups = 1;
}

def LLVM_ICmpPredicate : I64EnumAttr<"ICmpPredicate", "llvm.icmp comparison predicate", [
  I64EnumAttrCase<"eq", 0>, I64EnumAttrCase<"ne", 1>, I64EnumAttrCase<"slt", 2>,
  I64EnumAttrCase<"sle", 3>, I64EnumAttrCase<"sgt", 4>, I64EnumAttrCase<"sge", 5>,
  I64EnumAttrCase<"ult", 6>, I64EnumAttrCase<"ule", 7>, I64EnumAttrCase<"ugt", 8>,
  I64EnumAttrCase<"uge", 9>]>;

def LLVM_FCmpPredicate : I64EnumAttr<"FCmpPredicate", "llvm.fcmp comparison predicate", [
  I64EnumAttrCase<"_false", 0>, I64EnumAttrCase<"oeq", 1>, I64EnumAttrCase<"ogt", 2>,
  I64EnumAttrCase<"oge", 3>, I64EnumAttrCase<"olt", 4>, I64EnumAttrCase<"ole", 5>,
  I64EnumAttrCase<"one", 6>, I64EnumAttrCase<"ord", 7>, I64EnumAttrCase<"ueq", 8>,
  I64EnumAttrCase<"ugt", 9>, I64EnumAttrCase<"uge", 10>, I64EnumAttrCase<"ult", 11>,
  I64EnumAttrCase<"ule", 12>, I64EnumAttrCase<"une", 13>, I64EnumAttrCase<"uno", 14>,
  I64EnumAttrCase<"_true", 15>]>;

def LLVM_AtomicBinOp : I64EnumAttr<"AtomicBinOp", "llvm.atomicrmw binary operations", [
  I64EnumAttrCase<"xchg", 0>, I64EnumAttrCase<"add", 1>, I64EnumAttrCase<"sub", 2>,
  I64EnumAttrCase<"_and", 3>, I64EnumAttrCase<"nand", 4>, I64EnumAttrCase<"_or", 5>,
  I64EnumAttrCase<"_xor", 6>, I64EnumAttrCase<"max", 7>, I64EnumAttrCase<"min", 8>,
  I64EnumAttrCase<"umax", 9>, I64EnumAttrCase<"umin", 10>, I64EnumAttrCase<"fadd", 11>,
  I64EnumAttrCase<"fsub", 12>, I64EnumAttrCase<"fmax", 13>, I64EnumAttrCase<"fmin", 14>,
  I64EnumAttrCase<"uinc_wrap", 15>, I64EnumAttrCase<"udec_wrap", 16>,
  I64EnumAttrCase<"usub_cond", 17>, I64EnumAttrCase<"usub_sat", 18>,
  I64EnumAttrCase<"fmaximum", 19>, I64EnumAttrCase<"fminimum", 20>]>;

def LLVM_AtomicOrdering : I64EnumAttr<"AtomicOrdering", "Atomic ordering for LLVM's memory model", [
  I64EnumAttrCase<"not_atomic", 0>, I64EnumAttrCase<"unordered", 1>,
  I64EnumAttrCase<"monotonic", 2>, I64EnumAttrCase<"acquire", 4>, I64EnumAttrCase<"release", 5>,
  I64EnumAttrCase<"acq_rel", 6>, I64EnumAttrCase<"seq_cst", 7>]>;

def LLVM_RoundingMode : I64EnumAttr<"RoundingMode", "LLVM Rounding Mode", [
  I64EnumAttrCase<"TowardZero", 0, "towardzero">,
  I64EnumAttrCase<"NearestTiesToEven", 1, "tonearest">,
  I64EnumAttrCase<"TowardPositive", 2, "upward">, I64EnumAttrCase<"TowardNegative", 3, "downward">,
  I64EnumAttrCase<"NearestTiesToAway", 4, "tonearestaway">, I64EnumAttrCase<"Dynamic", 7, "dynamic">]>;

def LLVM_FPExceptionBehavior : I64EnumAttr<"FPExceptionBehavior", "LLVM Exception Behavior", [
  I64EnumAttrCase<"ignore", 0>, I64EnumAttrCase<"MayTrap", 1, "maytrap">,
  I64EnumAttrCase<"strict", 2>]>;

def LLVM_UnnamedAddr : I64EnumAttr<"UnnamedAddr", "LLVM GlobalValue UnnamedAddr", [
  I64EnumAttrCase<"None", 0, "">, I64EnumAttrCase<"Local", 1, "local_unnamed_addr">,
  I64EnumAttrCase<"Global", 2, "unnamed_addr">]>;

def LLVM_SymbolVisibility : I64EnumAttr<"SymbolVisibility", "LLVM GlobalValue Visibility", [
  I64EnumAttrCase<"Default", 0, "">, I64EnumAttrCase<"hidden", 1>, I64EnumAttrCase<"protected", 2>]>;

def LLVM_Linkage : I64Enum<"Linkage", "LLVM linkage types", [
  I64EnumCase<"external", 0>, I64EnumCase<"available_externally", 1>, I64EnumCase<"linkonce", 2>,
  I64EnumCase<"linkonce_odr", 3>, I64EnumCase<"weak", 4>, I64EnumCase<"weak_odr", 5>,
  I64EnumCase<"appending", 6>, I64EnumCase<"internal", 7>, I64EnumCase<"private", 8>,
  I64EnumCase<"extern_weak", 9>, I64EnumCase<"common", 10>]>;
def LLVM_LinkageAttr : LLVM_EnumAttr<LLVM_Linkage, "linkage">;

def LLVM_TailCallKind : I64Enum<"TailCallKind", "Tail Call Kind", [
  I64EnumCase<"none", 0>, I64EnumCase<"tail", 1>, I64EnumCase<"MustTail", 2, "musttail">,
  I64EnumCase<"NoTail", 3, "notail">]>;
def LLVM_TailCallKindAttr : LLVM_EnumAttr<LLVM_TailCallKind, "tailcallkind">;

def LLVM_CConv : I64Enum<"CConv", "Calling Conventions", [
  I64EnumCase<"C", 0, "ccc">, I64EnumCase<"Fast", 8, "fastcc">, I64EnumCase<"Cold", 9, "coldcc">,
  I64EnumCase<"Ghc", 10, "cc_10">, I64EnumCase<"HiPe", 11, "cc_11">,
  I64EnumCase<"AnyReg", 13, "anyregcc">, I64EnumCase<"PreserveMost", 14, "preserve_mostcc">,
  I64EnumCase<"PreserveAll", 15, "preserve_allcc">, I64EnumCase<"Swift", 16, "swiftcc">,
  I64EnumCase<"Tail", 18, "tailcc">, I64EnumCase<"SwiftTail", 20, "swifttailcc">,
  I64EnumCase<"StdCall", 64, "x86_stdcallcc">, I64EnumCase<"FastCall", 65, "x86_fastcallcc">,
  I64EnumCase<"Aapcs", 67, "arm_aapcscc">, I64EnumCase<"AapcsVfp", 68, "arm_aapcs_vfpcc">,
  I64EnumCase<"SpirFunction", 75, "spir_funccc">, I64EnumCase<"SpirKernel", 76, "spir_kernelcc">,
  I64EnumCase<"SysV", 78, "x86_64_sysvcc">, I64EnumCase<"Win64", 79, "win64cc">]> {
  let nonExhaustive = 1;
}
def LLVM_CConvAttr : LLVM_EnumAttr<LLVM_CConv, "cconv">;

def LLVM_ModRefInfo : I64Enum<"ModRefInfo", "LLVM ModRefInfo", [
  I64EnumCase<"NoModRef", 0, "none">, I64EnumCase<"Ref", 1, "read">, I64EnumCase<"Mod", 2, "write">,
  I64EnumCase<"ModRef", 3, "readwrite">]>;
