// The dialect's types, and constraints on the types of its ops.

class LLVM_TypeDef<string name, string keyword, list<Trait> traits = []>
    : TypeDef<LLVM_Dialect, name, traits> {
  let mnemonic = keyword;
}

def LLVM_VoidType : LLVM_TypeDef<"Void", "void"> {
  let summary = "LLVM void type";
  let description = "`!llvm.void` is the result of a function that returns nothing.";
}

def LLVM_PointerType : LLVM_TypeDef<"Pointer", "ptr", [VectorElementTypeInterface]> {
  let summary = "LLVM pointer type";
  let description = "`!llvm.ptr` is an address, and `!llvm.ptr<3>` one in address space 3.";
  let parameters = (ins DefaultValuedParameter<"unsigned", "0">:$addressSpace);
  let assemblyFormat = "(`<` $addressSpace^ `>`)?";
}

def LLVM_ArrayType : LLVM_TypeDef<"Array", "array"> {
  let summary = "LLVM array type";
  let description = "`!llvm.array<4 x f32>` is a fixed number of elements, one after another.";
  let parameters = (ins "Type":$element, "u64":$length);
  let hasCustomAssemblyFormat = 1;
  let genVerifyDecl = 1;
}

def LLVM_StructType : LLVM_TypeDef<"Struct", "struct"> {
  let summary = "LLVM structure type";
  let description = [{
    `!llvm.struct<(i32, ptr)>` is a row of fields, and `!llvm.struct<packed (i8, i32)>` one without
    padding. `!llvm.struct<"pair", (f32, f32)>` has a name, and `!llvm.struct<"file", opaque>` has
    nothing else.
  }];
  let parameters = (ins ArrayRefParameter<"Type">:$fields, "bool":$isPacked,
                        OptionalParameter<"String">:$identifier, "bool":$isOpaque);
  let hasCustomAssemblyFormat = 1;
  let genVerifyDecl = 1;
}

def LLVM_FunctionType : LLVM_TypeDef<"Function", "func"> {
  let summary = "LLVM function type";
  let description = "`!llvm.func<i32 (ptr, ...)>` has one result, which may be void.";
  let parameters = (ins "Type":$result, ArrayRefParameter<"Type">:$inputs, "bool":$isVariadic);
  let hasCustomAssemblyFormat = 1;
  let genVerifyDecl = 1;
}

def LLVM_Type : Type<CPred<"is_compatible(context, ty)">, "LLVM dialect-compatible type">;
def LLVM_AnyFloat : AnyTypeOf<[F32, F64, F16, BF16, F80, F128], "floating point LLVM type">;
def LLVM_AnyPointer : Type<LLVM_PointerType.predicate, "LLVM pointer type">;
def LLVM_AnyAggregate : AnyTypeOf<[LLVM_StructType, LLVM_ArrayType], "LLVM aggregate type">;
def LLVM_AnyVector
    : ConfinedType<LLVM_Type, [IsVectorOfAnyRankTypePred], "LLVM dialect-compatible vector type">;
def LLVM_AnyNonAggregate : ConfinedType<LLVM_Type, [Neg<LLVM_AnyAggregate.predicate>],
                                        "LLVM-compatible non-aggregate type">;
def LLVM_PrimitiveType
    : ConfinedType<LLVM_Type, [Neg<Or<[LLVM_VoidType.predicate, LLVM_FunctionType.predicate]>>],
                   "primitive LLVM type">;
def LLVM_LoadableType : Type<CPred<"is_sized(context, ty)">, "LLVM type with size">;

class LLVM_ScalarOrVectorOf<Type scalar>
    : Type<Or<[scalar.predicate,
               And<[IsVectorOfAnyRankTypePred, ExactlyPred<"Rank", 1>,
                    ElementTypePred<scalar.predicate>]>]>,
           scalar.summary # " or LLVM dialect-compatible vector of " # scalar.summary>;
def LLVM_Bools : LLVM_ScalarOrVectorOf<I1>;
def LLVM_Integers : LLVM_ScalarOrVectorOf<AnySignlessInteger>;
def LLVM_Floats : LLVM_ScalarOrVectorOf<LLVM_AnyFloat>;
def LLVM_Pointers : LLVM_ScalarOrVectorOf<LLVM_AnyPointer>;

class LLVM_VectorOf<Type lane> : ConfinedType<LLVM_AnyVector, [ElementTypePred<lane.predicate>],
                                              "LLVM dialect-compatible vector of " # lane.summary>;
def LLVM_Mask : LLVM_VectorOf<I1>;
def LLVM_IntegerVector : LLVM_VectorOf<AnySignlessInteger>;
def LLVM_FloatVector : LLVM_VectorOf<AnyFloat>;
def LLVM_NumberVector : LLVM_VectorOf<AnyTypeOf<[AnySignlessInteger, AnyFloat]>>;
def LLVM_PointerVector : LLVM_VectorOf<LLVM_AnyPointer>;
