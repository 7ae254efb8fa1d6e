// Functions and globals, and the ops that refer to them.

def LLVM_DefaultVisibility : DefaultValuedAttr<LLVM_SymbolVisibility, "Default">;
def LLVM_DefaultUnnamedAddr : DefaultValuedOptionalAttr<LLVM_UnnamedAddr, "None">;
def LLVM_DefaultCConv : DefaultValuedAttr<LLVM_CConvAttr, "ccc">;

def LLVM_MemoryEffectsAttr : AttrDef<LLVM_Dialect, "MemoryEffects"> {
  let mnemonic = "memory_effects";
  let summary = "LLVM memory effects";
  let description = [{
    What a function or a call may do to each kind of memory: `none`, `read`, `write` or `readwrite`.
    `argMem` is what its arguments point at, and `other` is all that no other parameter covers.
  }];
  let parameters = !dag(ins, !listsplat(EnumParameter<LLVM_ModRefInfo>, 6),
                        ["other", "argMem", "inaccessibleMem", "errnoMem", "targetMem0", "targetMem1"]);
  let assemblyFormat = "`<` struct(params) `>`";
}

def LLVM_VScaleRangeAttr : AttrDef<LLVM_Dialect, "VScaleRange"> {
  let mnemonic = "vscale_range";
  let summary = "LLVM vscale range";
  let description = "The least and the greatest `llvm.intr.vscale`. A `maxRange` of 0 is no limit.";
  let parameters = (ins APIntAttr:$minRange, APIntAttr:$maxRange);
  let assemblyFormat = "`<` struct(params) `>`";
}

def LLVM_FuncOp : LLVM_Op<"func", [AffineScope, AutomaticAllocationScope, IsolatedFromAbove, Symbol,
                                   DeclareOpInterfaceMethods<CallableOpInterface>,
                                   DeclareOpInterfaceMethods<ConditionallyInlinable>]> {
  let summary = "function";
  let description = [{
    It has at most one result. Without a body it is defined elsewhere, and its arguments may end in
    `...`. A linkage and a calling convention may stand before its name.

    ```mlir
    llvm.func @printf(!llvm.ptr, ...) -> i32
    llvm.func internal @twice(%a: i32) -> i32 {
      %0 = llvm.add %a, %a : i32
      llvm.return %0 : i32
    }
    ```
  }];
  let arguments = !con((ins
    SymbolNameAttr:$sym_name, OptionalAttr<StrAttr>:$sym_visibility,
    TypeAttrOf<LLVM_FunctionType>:$function_type,
    DefaultValuedAttr<LLVM_LinkageAttr, "external">:$linkage, UnitAttr:$dso_local,
    LLVM_DefaultCConv:$CConv, OptionalAttr<DictArrayAttr>:$arg_attrs,
    OptionalAttr<DictArrayAttr>:$res_attrs, LLVM_DefaultVisibility:$visibility_,
    LLVM_DefaultUnnamedAddr:$unnamed_addr, OptionalAttr<StrAttr>:$section,
    OptionalAttr<I64Attr>:$alignment, OptionalAttr<ArrayAttr>:$passthrough, UnitAttr:$convergent,
    UnitAttr:$no_inline, UnitAttr:$always_inline, UnitAttr:$inline_hint, UnitAttr:$no_unwind,
    UnitAttr:$will_return, UnitAttr:$optimize_none, OptionalAttr<FlatSymbolRefAttr>:$personality,
    OptionalAttr<StrAttr>:$garbageCollector, OptionalAttr<I64Attr>:$function_entry_count,
    OptionalAttr<StrAttr>:$target_cpu, OptionalAttr<StrAttr>:$tune_cpu,
    OptionalAttr<StrAttr>:$reciprocal_estimates, OptionalAttr<StrAttr>:$prefer_vector_width,
    OptionalAttr<BoolAttr>:$no_infs_fp_math, OptionalAttr<BoolAttr>:$no_nans_fp_math,
    OptionalAttr<BoolAttr>:$no_signed_zeros_fp_math, OptionalAttr<StrAttr>:$denormal_fp_math,
    OptionalAttr<StrAttr>:$denormal_fp_math_f32, OptionalAttr<StrAttr>:$fp_contract,
    OptionalAttr<StrAttr>:$instrument_function_entry,
    OptionalAttr<StrAttr>:$instrument_function_exit,
    OptionalAttr<LLVM_MemoryEffectsAttr>:$memory_effects,
    OptionalAttr<LLVM_VScaleRangeAttr>:$vscale_range),
    LLVM_Kept<[
    "arm_in_za", "arm_inout_za", "arm_locally_streaming", "arm_new_za", "arm_out_za",
    "arm_preserves_za", "arm_streaming", "arm_streaming_compatible", "comdat", "frame_pointer",
    "intel_reqd_sub_group_size", "reqd_work_group_size", "target_features", "uwtable_kind",
    "vec_type_hint", "work_group_size_hint"]>.arguments);
  let regions = (region AnyRegion:$body);
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
}

def LLVM_CallOp : LLVM_Op<"call", [
    AttrSizedOperandSegments, DeclareOpInterfaceMethods<CallOpInterface>,
    DeclareOpInterfaceMethods<ConditionallyInlinable>, DeclareOpInterfaceMethods<SymbolUserOpInterface>]> {
  let summary = "call of a function, by name or through a pointer";
  let description = [{
    Without a `callee`, the first operand is the function's address. The call of a variadic function
    states that function's type.

    ```mlir
    llvm.func @printf(!llvm.ptr, ...) -> i32
    llvm.func @example(%text: !llvm.ptr, %a: f64, %f: !llvm.ptr) {
      %0 = llvm.call @printf(%text, %a) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, f64) -> i32
      llvm.call %f(%0) : !llvm.ptr, (i32) -> ()
      llvm.return
    }
    ```
  }];
  let arguments = !con((ins
    OptionalAttr<TypeAttrOf<LLVM_FunctionType>>:$var_callee_type,
    OptionalAttr<FlatSymbolRefAttr>:$callee, Variadic<LLVM_Type>:$callee_operands,
    LLVM_Fastmath:$fastmathFlags, LLVM_DefaultCConv:$CConv,
    DefaultValuedAttr<LLVM_TailCallKindAttr, "none">:$TailCallKind,
    VariadicOfVariadic<LLVM_Type, "op_bundle_sizes">:$op_bundle_operands,
    DenseI32ArrayAttr:$op_bundle_sizes, OptionalAttr<ArrayAttr>:$op_bundle_tags,
    OptionalAttr<DictArrayAttr>:$arg_attrs, OptionalAttr<DictArrayAttr>:$res_attrs,
    UnitAttr:$convergent, UnitAttr:$no_inline, UnitAttr:$always_inline, UnitAttr:$inline_hint,
    UnitAttr:$no_unwind, UnitAttr:$will_return, OptionalAttr<LLVM_MemoryEffectsAttr>:$memory_effects),
    LLVM_Kept<LLVM_Aliasing>.arguments);
  let results = (outs Optional<LLVM_Type>:$result);
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
}

def LLVM_GlobalOp : LLVM_Op<"mlir.global", [IsolatedFromAbove, Symbol]> {
  let summary = "variable or constant that lasts as long as the program";
  let description = [{
    Its first value is an attribute, or what its region returns. With neither it is defined
    elsewhere. The type of a string may be left out.

    ```mlir
    llvm.mlir.global private constant @greeting("hello\00")
    llvm.mlir.global internal @weights(dense<[0.5, 1.5]> : tensor<2xf32>) : !llvm.array<2 x f32>
    llvm.mlir.global internal @cursor() : !llvm.ptr {
      %0 = llvm.mlir.addressof @greeting : !llvm.ptr
      llvm.return %0 : !llvm.ptr
    }
    ```
  }];
  let arguments = !con((ins
    TypeAttr:$global_type, UnitAttr:$constant, SymbolNameAttr:$sym_name, LLVM_LinkageAttr:$linkage,
    UnitAttr:$dso_local, UnitAttr:$thread_local_, UnitAttr:$externally_initialized,
    OptionalAttr<AnyAttr>:$value, OptionalAttr<I64Attr>:$alignment,
    DefaultValuedAttr<ConfinedAttr<I32Attr, [IntNonNegative]>, "0">:$addr_space,
    LLVM_DefaultUnnamedAddr:$unnamed_addr, OptionalAttr<StrAttr>:$section,
    LLVM_DefaultVisibility:$visibility_),
    LLVM_Kept<["comdat", "dbg_exprs", "target_specific_attrs"]>.arguments);
  let regions = (region MaxSizedRegion<1>:$initializer);
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
  let hasRegionVerifier = 1;
}

def LLVM_AddressOfOp
    : LLVM_Op<"mlir.addressof", [Pure, DeclareOpInterfaceMethods<SymbolUserOpInterface>]> {
  let summary = "address of a global or a function";
  let description = [{
    The pointer is in the global's address space.

    ```mlir
    llvm.mlir.global internal @count(0 : i32) : i32
    llvm.func @example() -> !llvm.ptr {
      %0 = llvm.mlir.addressof @count : !llvm.ptr
      llvm.return %0 : !llvm.ptr
    }
    ```
  }];
  let arguments = (ins FlatSymbolRefAttr:$global_name);
  let results = (outs LLVM_AnyPointer:$res);
  let assemblyFormat = "$global_name attr-dict `:` qualified(type($res))";
}
