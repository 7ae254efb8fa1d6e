//! Predicates and constants, from the library's classes and from C++.

use toy_tblgen::ods::FragmentSource;

use crate::{model, op, op_text, shows};

/// The op's arguments are one for each constraint.
fn arguments<'a>(constraints: impl Iterator<Item = &'a str>) -> String {
    let entries: Vec<_> = constraints
        .zip(0..)
        .map(|(c, n)| format!("{c}:$x{n}"))
        .collect();
    format!("let arguments = (ins {});", entries.join(", "))
}

#[test]
fn library_constraints_are_simplified_data() {
    let cases = [
        ("AnyType", "any type", "True"),
        ("AnyMemRef", "memref of any type values", "Type(MemRef)"),
        ("Variadic<Index>", "variadic of index", "Type(Index)"),
        ("T_Box", "T_Box", r#"Named("t.box")"#),
        (
            "AnyTypeOf<[AnyTensor, F32]>",
            "tensor of any type values or 32-bit float",
            r#"Any([Type(RankedTensor), Type(UnrankedTensor), Equals("f32")])"#,
        ),
        (
            "MemRefRankOf<[Index], [1, 2]>",
            "1D/2D memref of index values",
            "All([Type(MemRef), InRange(Rank, 1, 2), Part(ElementType, Type(Index))])",
        ),
    ];
    let decl = op("", &arguments(cases.iter().map(|case| case.0)));
    for (operand, (_, summary, predicate)) in decl.operands.iter().zip(cases) {
        assert_eq!(operand.constraint.summary, summary);
        shows(operand.constraint.predicate, predicate);
    }
}

#[test]
fn common_cpp_is_data() {
    let cases = [
        ("::llvm::isa<::mlir::IndexType>($_self)", "Type(Index)"),
        (
            "isa<t::BoxType, Float32Type>($_self)",
            r#"Any([Named("t.box"), Equals("f32")])"#,
        ),
        (
            "$_self.isInteger(8)",
            "All([Type(Integer), InRange(Width, 8, 8)])",
        ),
        (
            "!($_self.isIndex() || $_self.isF64())",
            r#"Not(Any([Type(Index), Equals("f64")]))"#,
        ),
        (
            "::llvm::cast<ShapedType>($_self).getRank() == 2",
            "InRange(Rank, 2, 2)",
        ),
        (
            "cast<BoxType>($_self).getInner().isIndex()",
            "Part(Parameter(0), Type(Index))",
        ),
        (
            "cast<TupleType>($_self).size() == 010",
            "InRange(Length, 8, 8)",
        ),
    ];
    let types = cases.map(|case| format!("Type<CPred<\"{}\">>", case.0));
    let decl = op("", &arguments(types.iter().map(String::as_str)));
    for (operand, (_, predicate)) in decl.operands.iter().zip(cases) {
        shows(operand.constraint.predicate, predicate);
    }
}

#[test]
fn a_method_of_an_unknown_class_is_declined() {
    for code in [
        "$_self.size() == 2",
        "!$_self.empty()",
        "$_self.hasOneUse()",
        "cast<BoxType>($_self).getRank() == 2",
        "cast<other::GridType>($_self).hasStaticShape()",
        "cast<BoxType>($_self).getInner().getNumElements() == 2",
        "getElementType($_self).isF32()",
        "$_self.hasTrait<OpTrait::Undeclared>()",
    ] {
        let constraint = format!("Type<CPred<\"{code}\">>");
        let model = model(&op_text("", &arguments([&*constraint].into_iter())));
        assert_eq!(model.fragments.len(), 1, "{code}");
    }
}

#[test]
fn other_code_becomes_fragments() {
    let types = [
        r#"Type<SubstLeaves<"$_self", "getElementTypeOrSelf($_self)", CPred<"small($_self)">>>"#,
        r#"Type<SubstLeaves<"$_self", "peel($_self)", CPred<"small($_self)">>>"#,
        r#"Type<Concat<"check(", Or<[CPred<"a">, CPred<"b">]>, ")">>"#,
        r#"Type<CPred<"my::isSmall($_self)">>"#,
        r#"Type<SubstLeaves<"$_self", "peel($_self)", Index.predicate>>"#,
    ];
    let model = model(&op_text("", &arguments(types.into_iter())));
    let sources: Vec<_> = model
        .fragments
        .iter()
        .map(|fragment| match &fragment.source {
            FragmentSource::Inline(code) => code.text.as_str(),
            _ => "no Rust",
        })
        .collect();
    assert_eq!(
        sources,
        [
            "small($_self)",
            "small(peel($_self))",
            "check(((a) || (b)))",
            "no Rust",
            "no Rust"
        ]
    );
}

#[test]
fn defaults_become_mlir_text() {
    let cases = [
        ("I64Attr", "0x10u", "16 : i64"),
        ("I1Attr", "1", "true"),
        ("BoolAttr", "false", "false"),
        ("F32Attr", "1e-7", "1.0e-7 : f32"),
        ("F64Attr", "1e-7f", "1.0000000116860974e-7 : f64"),
        ("StrAttr", r#"\"hi\""#, r#""hi""#),
        ("TypeAttr", "$_builder.getI32Type()", "i32"),
        ("DenseI32ArrayAttr", "{}", "array<i32>"),
        ("DenseI64ArrayAttr", "{1, -2}", "array<i64: 1, -2>"),
        ("I64ArrayAttr", "{3}", "[3 : i64]"),
        ("ConfinedAttr<Mode, []>", "::my::Mode::Fast", "1 : i32"),
        ("Bits", "Bits::a | Bits::b", "5 : i32"),
        ("ModeAttr", "fast", "#t<mode fast>"),
        ("BitsAttr", "Bits::none", "#t.bits<none>"),
        ("Level", "3", "#other.level<3>"),
    ];
    let attrs = cases.map(|(attr, text, _)| format!("DefaultValuedAttr<{attr}, \"{text}\">"));
    let text = r##"
        def ModeAttr : EnumAttr<T_Dialect, Mode, "mode">;
        def BitsAttr : EnumAttr<T_Dialect, Bits, "bits"> { let assemblyFormat = "`<` $value `>`"; }
        def Level : Attr<TruePred> { let constBuilderCall = "#other.level<$0>"; }
    "##;
    let model =
        model(&(text.to_owned() + &op_text("", &arguments(attrs.iter().map(String::as_str)))));
    for (property, (.., literal)) in model.dialects[0].ops[0].decl.properties.iter().zip(cases) {
        shows(property.presence, &format!("Default({literal:?})"));
    }
}

#[test]
fn props_are_attributes() {
    let props = [
        "UnitProp",
        "OptionalProp<I32Prop>",
        "IntArrayProp<I64Prop>",
        r#"DefaultValuedProp<BoolProp, "true">"#,
    ];
    let decl = op("", &arguments(props.into_iter()));
    shows(
        decl.properties
            .iter()
            .map(|p| (p.kind, p.presence))
            .collect::<Vec<_>>(),
        r#"[(Unit, Optional), (Integer(Some("i32")), Optional), (DenseArray("i64"), Required), (Bool, Default("true"))]"#,
    );
}
