// One of each thing that a declaration can generate.
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"
include "mlir/IR/PatternBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "mlir/Pass/PassBase.td"

def Sample_Dialect : Dialect {
  let name = "sample";
  let summary = "a dialect for testing the generator";
  let hasConstantMaterializer = 1;
}
class Sample_Op<string mnemonic, list<Trait> traits = []> : Op<Sample_Dialect, mnemonic, traits>;

def Sample_Rounding : I32EnumAttr<"Rounding", "a direction", [
  I32EnumAttrCase<"down", 0>, I32EnumAttrCase<"to_even", 3, "even">]>;
def Sample_Access : I32BitEnum<"Access", "what is allowed", [
  I32BitEnumCaseNone<"none">, I32BitEnumCaseBit<"read", 0>, I32BitEnumCaseBit<"write", 31>]>;
def Sample_AccessAttr : EnumAttr<Sample_Dialect, Sample_Access, "access"> {
  let assemblyFormat = "`<` $value `>`";
}

def Sample_Boxed : NativeTypeTrait<"Boxed">;
def Sample_TableType : TypeDef<Sample_Dialect, "Table", [Sample_Boxed]> {
  let mnemonic = "table";
  let parameters = (ins "unsigned":$rows, StringRefParameter<>:$title,
                        ArrayRefParameter<"Type">:$columns, OptionalParameter<"Type">:$key);
  let assemblyFormat = "`<` $rows `,` $title `,` `[` $columns `]` (`,` $key^)? `>`";
  let genVerifyDecl = 1;
}
def Sample_ScaleAttr : AttrDef<Sample_Dialect, "Scale"> {
  let mnemonic = "scale";
  let parameters = (ins "double":$factor, "bool":$exact, Sample_TableType:$table);
  let assemblyFormat = "`<` $factor `,` $exact `,` $table `>`";
  let verifier = [{ if $_self.factor($_ctxt) > 0.0 { Ok(()) } else { Err("not positive".into()) } }];
}

def Sample_Cheap : NativeOpTrait<"Cheap">;
def Sample_Costed : OpInterface<"Costed"> {
  let methods = [
    InterfaceMethod<"The cost of so many runs.", "usize", "costOf", (ins "usize":$runs), "",
                    [{ runs * $_op.operands(ir).len() }]>,
    InterfaceMethod<"The operands that count.", "&[Value]", "counted", (ins "&[usize]":$skipped), "",
                    [{ &op.operands(ir)[skipped.len()..] }]>,
    MutatingInterfaceMethod<"Erases the op.", "()", "drop", (ins), "", [{ builder.erase_op(op) }]>,
  ];
}
def Sample_Labelled : OpInterface<"Labelled"> {
  let methods = [InterfaceMethod<"The label.", "Option<&str>", "label">];
}

def Sample_ConstantOp : Sample_Op<"constant", [Pure, ConstantLike, Sample_Cheap]> {
  let summary = "a number";
  let description = [{
    Neither of these is Rust:

    ```
    %0 = sample.constant 1
    ```

        %1 = sample.constant 2
  }];
  let arguments = (ins I64Attr:$value);
  let results = (outs I64);
  let assemblyFormat = "$value attr-dict";
}

def Sample_AddOp : Sample_Op<"add", [Pure, SameOperandsAndResultType, Sample_Costed]> {
  let arguments = (ins AnyInteger:$lhs, AnyInteger:$rhs);
  let results = (outs AnyInteger:$sum);
  let hasFolder = 1;
  let hasCanonicalizer = 1;
}

def Sample_PackOp : Sample_Op<"pack", [DeclareOpInterfaceMethods<InferTypeOpInterface>,
                                       DeclareOpInterfaceMethods<Sample_Costed>]> {
  let arguments = (ins Variadic<AnyType>:$in);
  let results = (outs Sample_TableType:$table);
  let hasVerifier = 1;
}

def Sample_Even : Attr<CPred<"is_even($_ctxt, $_self)">, "even number">;
def Sample_SettingsOp : Sample_Op<"settings", [InterfaceModel<Sample_Labelled, "ByName">]> {
  let arguments = (ins
    StrAttr:$name, FlatSymbolRefAttr:$callee, TypeAttr:$type, Sample_Rounding:$rounding,
    DenseI64ArrayAttr:$sizes, Sample_Even:$even, UnitAttr:$isHot, OptionalAttr<F32Attr>:$ratio,
    DefaultValuedAttr<I32Attr, "7">:$depth, OptionalAttr<Sample_AccessAttr>:$access,
    OptionalAttr<Sample_ScaleAttr>:$scale, OptionalAttr<AffineMapAttr>:$map,
    DefaultValuedOptionalAttr<BoolAttr, "true">:$checked);
  let verifier = [{
    if $_op.depth(ir) < 0 { return Err(op.error(ir, "costs $5 when negative")); }
    Ok(())
  }];
}

def Sample_GroupsOp : Sample_Op<"groups", [AttrSizedOperandSegments, AttrSizedResultSegments]> {
  let arguments = (ins Optional<I64>:$first, Variadic<I64>:$middle, I64:$last,
                       VariadicOfVariadic<I64, "list_sizes">:$lists, DenseI32ArrayAttr:$list_sizes);
  let results = (outs Variadic<AnyType>:$many, Optional<AnyType>:$maybe, AnyType:$one);
  let regions = (region AnyRegion:$body, VariadicRegion<AnyRegion>:$cases);
}

def Sample_JumpOp : Sample_Op<"jump", [Terminator]> {
  let successors = (successor AnySuccessor:$default, VariadicSuccessor<AnySuccessor>:$others);
}

def Sample_ByTraitOp : Sample_Op<"by_trait"> { let hasCustomAssemblyFormat = 1; }
def Sample_ByFieldOp : Sample_Op<"by_field"> { let customSyntax = "PLEASE"; }
def Sample_ByDirectiveOp : Sample_Op<"by_directive"> {
  let arguments = (ins AnyAttr:$mark);
  let assemblyFormat = "custom<PoliteMark>($mark) attr-dict";
}
def Sample_WordType : TypeDef<Sample_Dialect, "Word"> {
  let mnemonic = "word";
  let parameters = (ins "String":$text);
  let hasCustomAssemblyFormat = 1;
}
def Sample_ListType : TypeDef<Sample_Dialect, "List"> {
  let mnemonic = "list";
  let parameters = (ins DefaultValuedParameter<"i64", "4">:$step,
                        OptionalArrayRefParameter<"i64">:$items);
  let assemblyFormat = "(`<` $items^ `>`)? (`step` $step^)?";
}

def Sample_AreOpposite : Constraint<CPred<"number(ir, $0) == -number(ir, $1)">>;
def Sample_Difference : NativeCodeCall<"difference($_builder, $0, $1)">;
def Sample_AddOpposites : Pat<(Sample_AddOp (Sample_ConstantOp $a), (Sample_ConstantOp $b)),
                              (Sample_ConstantOp (Sample_Difference $a, $a)),
                              [(Sample_AreOpposite $a, $b)]>;

def Unroll : Pass<"unroll"> {
  let summary = "an example of options";
  let options = [
    Option<"maxCount", "max-count", "int64_t", "10", "the limit">,
    Option<"topDown", "top-down", "bool", "true", "the order">,
    Option<"label", "label", "std::string", "", "a name">,
    ListOption<"sizes", "sizes", "unsigned", "some sizes">,
  ];
}
