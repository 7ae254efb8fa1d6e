// The builtin types, as constraints under the names of MLIR's definitions.
#ifndef MLIR_IR_BUILTINTYPES_TD
#define MLIR_IR_BUILTINTYPES_TD

include "mlir/IR/BuiltinDialect.td"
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
foreach format = ["4E2M1FN", "6E2M3FN", "6E3M2FN", "8E3M4", "8E4M3", "8E4M3B11FNUZ", "8E4M3FN",
                  "8E4M3FNUZ", "8E5M2", "8E5M2FNUZ", "8E8M0FNU"] in
  def Builtin_Float # format : TypeAlias<!cast<Type>("F" # format)>;
def Builtin_FloatTF32 : TypeAlias<TF32>;
def Builtin_Graph : TypeAlias<GraphType>;
def Builtin_VectorTypeElementType : TypeAlias<VectorElementTypeInterface>;

// MLIR declares the types above with these.
class Builtin_Type<string name, string keyword, list<Trait> defTraits = [], string cppBase = "">
    : TypeDef<Builtin_Dialect, name, defTraits> {
  let mnemonic = keyword;
}
class Builtin_FloatType<string name, string keyword, list<string> overridden = []>
    : Builtin_Type<name, keyword>;
class Builtin_CachedFloatType<string name, string keyword, list<string> overridden = []>
    : Builtin_Type<name, keyword>;
class Builtin_FunctionLike<string name, string keyword> : Builtin_Type<name, keyword>;

#endif
