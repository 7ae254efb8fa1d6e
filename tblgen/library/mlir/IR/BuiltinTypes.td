// The builtin types, as constraints under the names of MLIR's definitions.
#ifndef MLIR_IR_BUILTINTYPES_TD
#define MLIR_IR_BUILTINTYPES_TD

include "mlir/IR/BuiltinTypeInterfaces.td"

def Builtin_Complex : TypeAlias<AnyComplex>;
def Builtin_Function : TypeAlias<FunctionType>;
def Builtin_Index : TypeAlias<Index>;
def Builtin_Integer : TypeAlias<AnyInteger>;
def Builtin_MemRef : TypeAlias<AnyMemRef>;
def Builtin_None : TypeAlias<NoneType>;
def Builtin_Opaque : TypeOfClass<"Opaque", "opaque type">;
def Builtin_RankedTensor : TypeAlias<AnyRankedTensor>;
def Builtin_Tuple : TypeAlias<AnyTuple>;
def Builtin_UnrankedMemRef : TypeAlias<AnyUnrankedMemRef>;
def Builtin_UnrankedTensor : TypeAlias<AnyUnrankedTensor>;
def Builtin_Vector : TypeAlias<AnyVectorOfAnyRank>;
def Builtin_BFloat16 : TypeAlias<BF16>;
foreach n = [16, 32, 64, 80, 128] in
  def Builtin_Float # n : F<n>;

#endif
