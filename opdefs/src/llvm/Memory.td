// Addresses, and access to memory.

def LLVM_AllocaOp : LLVM_Op<"alloca"> {
  let summary = "room on the stack";
  let description = LLVM_Example<"It lasts until the function returns.", "%n: i64",
    "%0 = llvm.alloca %n x f32 {alignment = 16} : (i64) -> !llvm.ptr">.text;
  let arguments = (ins AnySignlessInteger:$arraySize, OptionalAttr<I64Attr>:$alignment,
                       TypeAttrOf<LLVM_LoadableType>:$elem_type, UnitAttr:$inalloca);
  let results = (outs Res<LLVM_AnyPointer, "", [MemAlloc<AutomaticAllocationScopeResource>]>:$res);
  let assemblyFormat = [{
    (`inalloca` $inalloca^)? $arraySize `x` $elem_type attr-dict `:`
    functional-type(operands, results)
  }];
  let verifier = "verify::alignment(ir, *op, op.alignment(ir))";
}

def LLVM_GEPOp : LLVM_Op<"getelementptr", [Pure]> {
  let summary = "address of an element or a field";
  let description = LLVM_Example<
    "The first index steps over whole values of `elem_type`, and each later one goes inside. The "
    "index of a field is a constant. In `rawConstantIndices`, the least `i32` stands for the next "
    "of the `dynamicIndices`.", "%p: !llvm.ptr, %i: i64",
    "%0 = llvm.getelementptr %p[%i, 1] : (!llvm.ptr, i64) -> !llvm.ptr, !llvm.struct<(i8, f64)>">.text;
  let arguments = (ins LLVM_Pointers:$base, Variadic<LLVM_Integers>:$dynamicIndices,
                       DenseI32ArrayAttr:$rawConstantIndices, TypeAttr:$elem_type,
                       DefaultValuedProp<EnumProp<LLVM_GEPNoWrapFlags>, "none">:$noWrapFlags);
  let results = (outs LLVM_Pointers:$res);
  let assemblyFormat = [{
    (custom<NoWrapFlags>($noWrapFlags)^)?
    $base `` custom<DynamicIndexList>($dynamicIndices, $rawConstantIndices) attr-dict `:`
    functional-type(operands, results) `,` $elem_type
  }];
  let hasVerifier = 1;
  let hasFolder = 1;
}

// A volatile or atomic access can order others, so these ops declare no effects: they may have any.

def LLVM_NotAtomic : DefaultValuedAttr<LLVM_AtomicOrdering, "not_atomic">;

def LLVM_LoadOp : LLVM_Op<"load"> {
  let summary = "read from memory";
  let description = LLVM_Example<"An atomic load must state its alignment.", "%p: !llvm.ptr",
                                 "%0 = llvm.load %p : !llvm.ptr -> f32">.text;
  let arguments = !con((ins LLVM_AnyPointer:$addr, OptionalAttr<I64Attr>:$alignment, UnitAttr:$volatile_,
                            UnitAttr:$nontemporal, UnitAttr:$invariant, UnitAttr:$invariantGroup,
                            LLVM_NotAtomic:$ordering, OptionalAttr<StrAttr>:$syncscope),
                       LLVM_Kept<LLVM_Aliasing # ["dereferenceable"]>.arguments);
  let results = (outs LLVM_LoadableType:$res);
  let assemblyFormat = [{
    (`volatile` $volatile_^)? $addr (`atomic` (`syncscope` `(` $syncscope^ `)`)? $ordering^)?
    (`invariant` $invariant^)? (`invariant_group` $invariantGroup^)?
    attr-dict `:` qualified(type($addr)) `->` type($res)
  }];
  let hasVerifier = 1;
}

def LLVM_StoreOp : LLVM_Op<"store"> {
  let summary = "write to memory";
  let description = LLVM_Example<"An atomic store must state its alignment.",
                                 "%a: f32, %p: !llvm.ptr", "llvm.store %a, %p : f32, !llvm.ptr">.text;
  let arguments = !con((ins LLVM_LoadableType:$value, LLVM_AnyPointer:$addr,
                            OptionalAttr<I64Attr>:$alignment, UnitAttr:$volatile_, UnitAttr:$nontemporal,
                            UnitAttr:$invariantGroup, LLVM_NotAtomic:$ordering,
                            OptionalAttr<StrAttr>:$syncscope),
                       LLVM_Kept<LLVM_Aliasing>.arguments);
  let assemblyFormat = [{
    (`volatile` $volatile_^)? $value `,` $addr
    (`atomic` (`syncscope` `(` $syncscope^ `)`)? $ordering^)? (`invariant_group` $invariantGroup^)?
    attr-dict `:` type($value) `,` qualified(type($addr))
  }];
  let hasVerifier = 1;
}

def LLVM_AtomicRMWType : AnyTypeOf<[LLVM_AnyPointer, AnySignlessInteger, LLVM_Floats]>;
def LLVM_AtomicRMWOp : LLVM_Op<"atomicrmw", [AllTypesMatch<["val", "res"]>]> {
  let summary = "indivisible update of memory";
  let description = LLVM_Example<"Gives the value that was there before.", "%p: !llvm.ptr, %a: i32",
                                 "%0 = llvm.atomicrmw add %p, %a acq_rel : !llvm.ptr, i32">.text;
  let arguments = !con((ins LLVM_AtomicBinOp:$bin_op, LLVM_AnyPointer:$ptr, LLVM_AtomicRMWType:$val,
                            LLVM_AtomicOrdering:$ordering, OptionalAttr<StrAttr>:$syncscope,
                            OptionalAttr<I64Attr>:$alignment, UnitAttr:$volatile_),
                       LLVM_Kept<LLVM_Aliasing>.arguments);
  let results = (outs LLVM_AtomicRMWType:$res);
  let assemblyFormat = [{
    (`volatile` $volatile_^)? $bin_op $ptr `,` $val (`syncscope` `(` $syncscope^ `)`)? $ordering
    attr-dict `:` qualified(type($ptr)) `,` type($val)
  }];
  let hasVerifier = 1;
}

def LLVM_AtomicCmpXchgType : AnyTypeOf<[AnySignlessInteger, LLVM_AnyPointer]>;
def LLVM_AtomicCmpXchgOp : LLVM_Op<"cmpxchg", [
    AllTypesMatch<["val", "cmp"]>,
    TypesMatchWith<"result #0 has an LLVM struct type consisting of the type of operand #2 and a bool",
                   "val", "res", "with_flag(context, ty)">]> {
  let summary = "indivisible compare and exchange";
  let description = LLVM_Example<
    "Stores `val` if memory holds `cmp`. Gives what it held, and whether the store was made.",
    "%p: !llvm.ptr, %old: i32, %new: i32",
    "%0 = llvm.cmpxchg %p, %old, %new acq_rel monotonic : !llvm.ptr, i32">.text;
  let arguments = !con((ins LLVM_AnyPointer:$ptr, LLVM_AtomicCmpXchgType:$cmp, LLVM_AtomicCmpXchgType:$val,
                            LLVM_AtomicOrdering:$success_ordering, LLVM_AtomicOrdering:$failure_ordering,
                            OptionalAttr<StrAttr>:$syncscope, OptionalAttr<I64Attr>:$alignment,
                            UnitAttr:$weak, UnitAttr:$volatile_),
                       LLVM_Kept<LLVM_Aliasing>.arguments);
  let results = (outs LLVM_StructType:$res);
  let assemblyFormat = [{
    (`weak` $weak^)? (`volatile` $volatile_^)? $ptr `,` $cmp `,` $val
    (`syncscope` `(` $syncscope^ `)`)? $success_ordering $failure_ordering
    attr-dict `:` qualified(type($ptr)) `,` type($val)
  }];
  let hasVerifier = 1;
}
