//! Ops: their parts, traits, hooks and result types.

use std::any::Any;

use toy_decl::OpFlag;
use toy_tblgen::ods::{Fragment, FragmentKind};

use crate::{build, model, op, op_text, shows};

#[test]
fn arguments_keep_their_order_and_gain_segment_sizes() {
    let model = model(&op_text(
        "",
        r#"
        let traits = [AttrSizedOperandSegments];
        let arguments = (ins Optional<I1>:$flag, Mode:$mode, Variadic<T_Box>:$rest,
                             VariadicOfVariadic<AnyType, "sizes">:$cases, DenseI32ArrayAttr:$sizes);
        let successors = (successor SuccessorWithOperands<"rest">:$other,
                                    VariadicSuccessor<SuccessorWithOperands<"cases">>:$targets);
    "#,
    ));
    let op = &model.dialects[0].ops[0];
    assert_eq!(op.item.rust_name, "AOp");
    shows(
        &op.arguments,
        "[Operand(0), Property(0), Operand(1), Operand(2), Property(1)]",
    );
    shows(op.decl.operands[2].arity, "Nested(1)");
    assert_eq!(op.decl.operand_segments, Some(2));
    assert_eq!(op.decl.properties[2].name, "operandSegmentSizes");
    assert_eq!(
        (op.operands[0].buildable, op.operands[1].type_def),
        (Some("i1"), Some("t.box"))
    );
    assert_eq!(op.properties[0].enumeration, Some(0));
    assert_eq!(
        op.decl
            .successors
            .iter()
            .map(|s| s.operands)
            .collect::<Vec<_>>(),
        [Some(1), Some(2)]
    );
}

#[test]
fn traits_become_flags_names_and_checks() {
    let decl = op(
        r#"Pure, Pure, NativeOpTrait<"IsTerminator">, NativeOpTrait<"Mine", [Commutative]>,
           SingleBlockImplicitTerminator<"AOp">, ParentOneOf<["ModuleOp", "scf::IndexSwitchOp", "x.y"]>"#,
        "",
    );
    use OpFlag::*;
    for flag in [
        KnownEffects,
        AlwaysSpeculatable,
        Terminator,
        Commutative,
        SingleBlock,
    ] {
        assert!(decl.flags.has(flag), "{flag:?}");
    }
    assert_eq!(decl.traits, ["Mine"]);
    assert_eq!(decl.implicit_terminator, Some("t.a"));
    shows(
        decl.checks,
        r#"[HasParent(["builtin.module", "scf.index_switch", "x.y"])]"#,
    );
}

#[test]
fn effects_are_known_only_when_declared() {
    assert!(
        !op("", r#"let arguments = (ins Arg<I1, "words">:$x);"#)
            .flags
            .has(OpFlag::KnownEffects)
    );
    let decl = op(
        "MemoryEffects<[MemWrite]>",
        r#"let arguments = (ins Arg<I1, "", [MemRead]>:$x);"#,
    );
    assert!(decl.flags.has(OpFlag::KnownEffects));
    shows(
        decl.effects,
        "[Effect { kind: Read, on: Some(Operand(0)) }, Effect { kind: Write, on: None }]",
    );
}

#[test]
fn result_types_are_inferred() {
    let with = |transformer| format!(r#"TypesMatchWith<"", "x", "r", "{transformer}">"#);
    let from = |transform| format!("Rules([From(Operand(1), {transform})])");
    let one = "AnyType:$r";
    let cases = [
        (String::new(), one, "Given".to_owned()),
        (
            String::new(),
            "Complex<F32>",
            r#"Rules([Fixed("complex<f32>")])"#.to_owned(),
        ),
        (String::new(), "Variadic<I1>", "Given".to_owned()),
        ("SameOperandsAndResultType".into(), one, from("Same")),
        (
            "FirstAttrDerivedResultType".into(),
            one,
            "Rules([From(Property(0), Same)])".to_owned(),
        ),
        (
            r#"AllTypesMatch<["r", "maybe"]>"#.into(),
            one,
            "Given".to_owned(),
        ),
        (
            r#"AllTypesMatch<["r", "maybe", "x"]>"#.into(),
            one,
            from("Same"),
        ),
        (
            with("::llvm::cast<MemRefType>($_self).getElementType()"),
            one,
            from("ElementType"),
        ),
        (
            with("::getI1SameShape($_self)"),
            one,
            from(r#"WithElementType("i1")"#),
        ),
        (
            with("::llvm::cast<t::BoxType>($_self).getInner()"),
            one,
            from("Parameter(0)"),
        ),
        (
            with("widen($_self)"),
            one,
            from("Code(Hook { id: 0, run: None })"),
        ),
        (
            r#"TypeMatchesElementOf<"", "x", "r">"#.into(),
            one,
            from("ElementTypeOrSelf"),
        ),
        (
            r#"TypeMatchesShapeOf<"", "x", "r", I8>"#.into(),
            one,
            from(r#"WithElementType("i8")"#),
        ),
        (
            r#"TypeMatchesParameterOf<"", "x", "r", T_Box, "inner">"#.into(),
            one,
            from("Parameter(0)"),
        ),
        (
            "InferTypeOpAdaptor".into(),
            "I1",
            "Code(Hook { id: 0, run: None })".to_owned(),
        ),
        (
            r#"TypeMatchesElementOf<"", "s", "r">, AllTypesMatch<["s", "x"]>"#.into(),
            "AnyType:$r, AnyType:$s",
            "Rules([From(Operand(1), ElementTypeOrSelf), From(Operand(1), Same)])".to_owned(),
        ),
    ];
    for (traits, results, expected) in cases {
        let arguments =
            "let arguments = (ins Optional<AnyType>:$maybe, AnyType:$x, AnyAttr:$value);";
        let body = format!("{arguments} let results = (outs {results});");
        shows(op(&traits, &body).result_types, &expected);
    }
}

#[test]
fn the_resolver_fills_the_hooks_that_it_knows() {
    let resolver = |fragment: &Fragment| -> Option<&'static (dyn Any + Send + Sync)> {
        (fragment.kind == FragmentKind::Fold).then_some(&7u8)
    };
    let text = op_text(
        "",
        r#"let verifier = "shared($_op)"; let hasVerifier = 1; let hasFolder = 1;"#,
    );
    let model = build(&text, Some(&resolver)).unwrap();
    let decl = model.dialects[0].ops[0].decl;
    assert_eq!(decl.folder.unwrap().get::<u8>(), Some(&7));
    shows(
        (decl.checks, decl.verifier),
        "([Verify(Hook { id: 0, run: None })], Some(Hook { id: 1, run: None }))",
    );
    shows(
        model
            .fragments
            .iter()
            .map(|f| (&f.description, f.run.is_some()))
            .collect::<Vec<_>>(),
        r#"[("the verifier of 't.a'", false), ("the verifier of 't.a'", false), ("the folder of 't.a'", true)]"#,
    );
}

#[test]
fn interfaces_are_implemented_by_defaults_the_op_or_a_model() {
    let model = model(
        r#"
        def Base : OpInterface<"Base"> { let methods = [InterfaceMethod<"", "u32", "getSize">]; }
        def Cost : OpInterface<"Cost", [Base]> {
          let methods = [MutatingInterfaceMethod<"", "void", "pay", (ins "u32":$n), "", "()">];
        }
        def Free : OpInterface<"Free"> {
          let methods = [InterfaceMethod<"", "bool", "is_free", (ins), "", "true">];
        }
        def T_AOp : T<"a", [Free]>;
        def T_BOp : T<"b", [Free, DeclareOpInterfaceMethods<Free>]>;
        def T_COp : T<"c", [InterfaceModel<Cost, "shared::Costs">]>;
    "#,
    );
    let uses = model.dialects[0]
        .ops
        .iter()
        .flat_map(|op| op.decl.interfaces);
    let source = |hook: toy_decl::Hook| &model.fragments[hook.id as usize].source;
    shows(
        uses.map(|used| (used.name, used.methods.map(source)))
            .collect::<Vec<_>>(),
        r#"[("Free", None), ("Free", Some(Owner)), ("Base", Some(Path("shared::Costs"))), ("Cost", Some(Path("shared::Costs")))]"#,
    );
    let cost = model
        .interfaces
        .iter()
        .find(|interface| interface.name == "Cost")
        .unwrap();
    assert_eq!(model.interfaces[cost.bases[0]].methods[0].name, "get_size");
    assert!(cost.methods[0].mutating && cost.methods[0].result == "()");
}

#[test]
fn annotations_and_prose_are_kept() {
    let model = model(
        r#"
        class Infix<string text, int power> : Annotation { string symbol = text; int precedence = power; }
        def T_OrOp : T<"or"> {
          Annotation spelling = Infix<"|", 10>;
          let description = [{
            Text.

              indented
          }];
        }
    "#,
    );
    let decl = model.dialects[0].ops[0].decl;
    assert_eq!(decl.description, "Text.\n\n  indented");
    shows(
        decl.annotations,
        r#"[Annotation { class: "Infix", strings: [("symbol", "|")], integers: [("precedence", 10)] }]"#,
    );
}
