//! The Rust that `include_td!` generates, as a dialect's author uses it.

use toy_ir::*;

mod sample {
    use toy_ir::text::*;
    use toy_ir::*;

    toy_ir::include_td!("tests/generated/sample/Sample.td");

    fn number(context: &Context, attr: Attr) -> i64 {
        attr.as_i64(context).unwrap()
    }

    fn is_even(context: &Context, attr: Attr) -> bool {
        number(context, attr) % 2 == 0
    }

    fn difference(context: &Context, left: Attr, right: Attr) -> Attr {
        Attr::integer(
            context,
            Type::I64,
            number(context, left) - number(context, right),
        )
    }

    impl Materialize for SampleDialect {
        fn materialize(builder: &mut Builder, value: Attr, _: Type) -> Option<Op> {
            Some(ConstantOp::create(builder, value.as_i64(builder)?).into())
        }
    }

    impl VerifyParameters for TableType {
        fn verify(self, context: &Context) -> Result<(), String> {
            if self.rows(context) == 0 {
                Err("a table needs a row".into())
            } else {
                Ok(())
            }
        }
    }

    impl Fold for AddOp {
        fn fold(self, ir: &mut Ir, constants: &[Option<Attr>]) -> Option<Folded> {
            (number(ir, constants[1]?) == 0).then(|| self.lhs(ir).into())
        }
    }

    impl Canonicalize for AddOp {
        fn canonicalize(self, builder: &mut Builder) -> Option<Rewritten> {
            self.lhs(builder).constant(builder)?;
            let swapped = AddOp::build(builder, self.rhs(builder), self.lhs(builder));
            builder.replace_op(*self, [swapped]);
            Some(Rewritten)
        }
    }

    impl InferTypes for PackOp {
        fn infer_types(ir: &Ir, state: &OpState) -> Result<Types> {
            let table = TableType::new(ir, 1, "packed", &ir.types_of(&state.operands), None);
            Ok([table.into()].into_iter().collect())
        }
    }

    impl Verify for PackOp {
        fn verify(self, ir: &Ir) -> Result {
            if self.in_(ir).is_empty() {
                Err(self.error(ir, "packs nothing"))
            } else {
                Ok(())
            }
        }
    }

    impl CostedImpl for PackOp {
        fn cost_of(self, _: &Ir, runs: usize) -> usize {
            100 + runs
        }
    }

    const PLEASE: SyntaxFunctions = SyntaxFunctions {
        parse: |parser, _| parser.expect("please"),
        print: |printer, _| printer.write(" please"),
    };

    const POLITE_MARK: Directive = Directive {
        parse: |parser, arguments| {
            arguments.set_attr(0, Attr::UNIT);
            parser.expect("thanks")
        },
        print: |printer, _| printer.write("thanks"),
    };

    impl CustomSyntax for ByTraitOp {
        fn parse(parser: &mut OpParser, _: &mut OpState) -> Result {
            parser.expect("now")
        }

        fn print(self, printer: &mut OpPrinter) {
            printer.write(" now");
        }
    }

    impl CustomParameters for WordType {
        fn parse(parser: &mut Parser) -> Result<Vec<Parameter>> {
            parser.expect("<")?;
            let word = Parameter::String(parser.keyword()?.into());
            parser.expect(">").map(|()| vec![word])
        }

        fn print(printer: &mut Printer, parametric: &Parametric) {
            if let [Parameter::String(word)] = parametric.parameters() {
                write!(printer, "<{word}>");
            }
        }
    }

    #[derive(Clone, Copy)]
    struct ByName(Op);

    impl OpView for ByName {
        fn cast(_: &Ir, op: Op) -> Option<Self> {
            Some(Self(op))
        }

        fn op(self) -> Op {
            self.0
        }
    }

    impl LabelledImpl for ByName {
        fn label(self, ir: &Ir) -> Option<&str> {
            self.0.attribute(ir, "name")?.as_str(ir)
        }
    }
}

mod lowering {
    // This is how `crates = [...]` reaches the macro: through another one.
    macro_rules! through {
        ($root:tt) => {
            toy_ir::include_td!($root, include = ["tests/generated"]);
        };
    }
    through!("tests/generated/lowering/Lowering.td");
}

use sample::{Rounding, *};

fn new_ir() -> Ir {
    let mut context = Context::new();
    context.register(sample::dialect());
    Ir::new(&context)
}

fn settings(builder: &mut Builder, even: i64) -> SettingsOp {
    let even = Attr::integer(builder, Type::I64, even);
    SettingsOp::create(
        builder,
        "fast",
        "main",
        Type::F32,
        Rounding::ToEven,
        &[2, 3],
        even,
    )
}

fn complaint(ir: &Ir, op: Op) -> String {
    verify(ir, op).unwrap_err().message().to_owned()
}

#[test]
fn builders_infer_result_types() {
    let mut ir = new_ir();
    let builder = &mut Builder::new(&mut ir);
    let (one, two) = (ConstantOp::build(builder, 1), ConstantOp::build(builder, 2));
    let add = AddOp::create(builder, one, two);
    assert_eq!((add.lhs(builder), add.rhs(builder)), (one, two));
    assert_eq!(add.sum(builder).ty(builder), Type::I64);
    assert_eq!(add.kind(builder), AddOp::op_kind());
    assert_eq!(
        two.defined_by::<ConstantOp>(builder)
            .unwrap()
            .value(builder),
        2
    );
    assert!(!add.is::<ConstantOp>(builder));

    let table = PackOp::build(builder, &[one, two]).ty(builder);
    let table = TableType::cast(builder, table).unwrap();
    assert_eq!(table.columns(builder)[..], [Type::I64; 2]);
}

#[test]
fn properties_are_typed() {
    let mut ir = new_ir();
    let op = settings(&mut Builder::new(&mut ir), 4);
    let ir = &mut ir;
    assert_eq!(
        (op.name(ir), op.callee(ir), op.type_(ir)),
        ("fast", "main", Type::F32)
    );
    assert!(op.callee_attr(ir).as_symbol_ref(ir).is_some());
    assert_eq!(
        (op.rounding(ir), op.sizes(ir)),
        (Rounding::ToEven, &[2, 3][..])
    );
    assert_eq!(
        (op.is_hot(ir), op.depth(ir), op.checked(ir)),
        (false, 7, true)
    );
    assert_eq!(
        (op.ratio(ir), op.access(ir), op.scale(ir), op.map(ir)),
        (None, None, None, None)
    );

    let scale = ScaleAttr::new(ir, 0.5, true, TableType::new(ir, 1, "t", &[], None));
    op.with_is_hot(ir, true)
        .with_ratio(ir, 0.25)
        .with_depth(ir, -1)
        .with_scale(ir, scale);
    op.set_access(ir, Access::READ | Access::WRITE);
    op.set_callee(ir, op.name_attr(ir));
    assert_eq!(
        (op.is_hot(ir), op.ratio(ir), op.depth(ir)),
        (true, Some(0.25), -1)
    );
    assert_eq!(op.depth_attr(ir).ty(ir), Some(Type::I32));
    assert_eq!((op.scale(ir), op.callee(ir)), (Some(scale), "fast"));
    assert!(op.access(ir).unwrap().contains(Access::WRITE));

    op.set_name(ir, Attr::string(ir, b"a\xFF"));
    assert_eq!(op.name(ir), "a\u{FFFD}");
}

#[test]
fn groups_keep_their_sizes() {
    let mut ir = new_ir();
    let builder = &mut Builder::new(&mut ir);
    let [a, b, c] = [1, 2, 3].map(|value| ConstantOp::build(builder, value));
    let many = [Type::I1, Type::I8];
    let op = GroupsOp::create(
        builder,
        &many,
        None,
        Type::F64,
        None,
        &[a, b],
        c,
        &[&[a], &[], &[b, c]],
        2,
    );
    assert_eq!(
        (op.first(builder), op.middle(builder), op.last(builder)),
        (None, &[a, b][..], c)
    );
    assert_eq!(op.lists(builder), [&[a][..], &[], &[b, c]]);
    assert_eq!((op.many(builder).len(), op.maybe(builder)), (2, None));
    assert_eq!(op.one(builder).ty(builder), Type::F64);
    assert_eq!(
        (op.body(builder), op.cases(builder).len()),
        (op.region_at(builder, 0), 2)
    );

    op.set_first(builder, Some(c));
    op.set_middle(builder, &[]);
    op.set_last(builder, a);
    op.set_lists(builder, &[&[b, b]]);
    assert_eq!(op.operands(builder), [c, a, b, b]);
    assert_eq!(op.lists(builder), [[b, b]]);

    let blocks = [(); 3].map(|()| builder.create_block());
    let jump = JumpOp::create(builder, blocks[0], &blocks[1..]);
    assert_eq!(
        (jump.default(builder), jump.others(builder)),
        (blocks[0], &blocks[1..])
    );
}

#[test]
fn verifiers_run() {
    let mut ir = new_ir();
    let builder = &mut Builder::new(&mut ir);
    let (empty, odd) = (PackOp::create(builder, &[]), settings(builder, 3));
    let negative = settings(builder, 2).with_depth(builder, -1);
    assert_eq!(complaint(builder, *empty), "'sample.pack' op packs nothing");
    assert!(complaint(builder, *odd).ends_with("even number"));
    assert_eq!(
        complaint(builder, *negative),
        "'sample.settings' op costs $5 when negative"
    );

    let no_rows = Type::parse(builder, r#"!sample.table<0, "t", [i1]>"#).unwrap_err();
    assert_eq!(no_rows.message(), "a table needs a row");
}

#[test]
fn types_and_attributes_have_typed_parameters() {
    let ir = &new_ir();
    let table = TableType::new(ir, 3, "t", &[Type::I1, Type::F32], Some(Type::INDEX));
    assert_eq!(
        Type::parse(ir, r#"!sample.table<3, "t", [i1, f32], index>"#).unwrap(),
        *table
    );
    assert_eq!(
        (table.rows(ir), table.title(ir), table.key(ir)),
        (3, "t", Some(Type::INDEX))
    );
    assert_eq!(TableType::cast(ir, Type::I1), None);
    assert!(Boxed::cast(ir, *table).is_some() && Boxed::cast(ir, Type::I1).is_none());

    let scale = ScaleAttr::new(ir, 1.5, false, table);
    assert_eq!(
        (scale.factor(ir), scale.exact(ir), scale.table(ir)),
        (1.5, false, table)
    );
    let parsed = Attr::parse(ir, "#sample.access<read|write>").unwrap();
    assert_eq!(parsed, *AccessAttr::new(ir, Access::READ | Access::WRITE));
}

#[test]
fn built_and_parsed_types_are_equal() {
    let ir = &new_ir();
    for (text, built) in [
        ("!sample.list", *ListType::new(ir, 4, &[])),
        ("!sample.list<1, 2>", *ListType::new(ir, 4, &[1, 2])),
        ("!sample.word<hello>", *WordType::new(ir, "hello")),
    ] {
        assert_eq!(Type::parse(ir, text).unwrap(), built);
        assert_eq!(built.display(ir).to_string(), text);
    }
}

#[test]
fn syntax_hooks_print() {
    let mut ir = new_ir();
    let builder = &mut Builder::new(&mut ir);
    for (op, expected) in [
        (*ByTraitOp::create(builder), "sample.by_trait now"),
        (*ByFieldOp::create(builder), "sample.by_field please"),
        (
            *ByDirectiveOp::create(builder, Attr::UNIT),
            "sample.by_directive thanks",
        ),
    ] {
        let mut printed = Vec::new();
        text::print_op(builder, op, &Default::default(), &mut printed).unwrap();
        assert_eq!(String::from_utf8(printed).unwrap().trim_end(), expected);
    }
}

#[test]
fn enums_convert() {
    assert_eq!(
        (Rounding::ToEven.keyword(), Rounding::ToEven.value()),
        ("even", 3)
    );
    assert_eq!(
        (Rounding::from_keyword("down"), Rounding::from_value(1)),
        (Some(Rounding::Down), None)
    );
    assert_eq!((Access::READ | Access::WRITE).to_string(), "read|write");
    assert_eq!(
        (Access::READ & Access::WRITE, Access::from_value(2)),
        (Access::NONE, None)
    );
}

#[test]
fn interfaces_dispatch() {
    let mut ir = new_ir();
    let builder = &mut Builder::new(&mut ir);
    let constant = ConstantOp::create(builder, 1);
    let one = constant.result(builder);
    assert!(constant.is::<Cheap>(builder) && !constant.is::<Costed>(builder));

    let by_default: Costed = AddOp::create(builder, one, one).cast(builder).unwrap();
    let by_itself: Costed = PackOp::create(builder, &[one]).cast(builder).unwrap();
    assert_eq!(
        (
            by_default.cost_of(builder, 5),
            by_itself.cost_of(builder, 5)
        ),
        (10, 105)
    );
    assert_eq!(by_default.counted(builder, &[0]), [one]);
    by_itself.drop(builder);
    assert!(!by_itself.is_live(builder));

    let by_model: Labelled = settings(builder, 0).cast(builder).unwrap();
    assert_eq!(by_model.label(builder), Some("fast"));
}

#[test]
fn patterns_call_their_code() {
    let mut ir = new_ir();
    let builder = &mut Builder::new(&mut ir);
    let [two, minus_two] = [2, -2].map(|value| ConstantOp::build(builder, value));
    let (double, zero) = (
        AddOp::create(builder, two, two),
        AddOp::create(builder, two, minus_two),
    );

    let swap: Vec<_> = lowering::patterns().collect();
    assert_eq!(swap.len(), 1);
    assert!(
        swap[0].try_match(builder, *double).is_none()
            && swap[0].try_match(builder, *zero).is_some()
    );

    let opposites = builder.patterns("canonicalize").next().unwrap();
    assert!(opposites.try_match(builder, *double).is_none());
    let values = opposites
        .try_match(builder, *zero)
        .unwrap()
        .build(builder)
        .unwrap();
    assert_eq!(
        values[0].constant(builder).unwrap().as_i64(builder),
        Some(0)
    );
}

#[test]
fn passes_read_their_options() {
    let mut pass = Unroll::default();
    assert_eq!(
        (pass.max_count, pass.top_down, &*pass.label, &*pass.sizes),
        (10, true, "", &[][..])
    );
    for (name, text) in [
        ("max-count", "-1"),
        ("top-down", "0"),
        ("label", "{a, b}"),
        ("sizes", "{1,2}"),
    ] {
        pass.set_option(name, text).unwrap();
    }
    assert_eq!(
        (pass.max_count, pass.top_down, &*pass.label, &*pass.sizes),
        (-1, false, "a, b", &[1, 2][..])
    );
    assert_eq!(pass.option("label").unwrap(), "{a, b}");
    assert_eq!(pass.option("sizes").unwrap(), "{1,2}");
    assert_eq!(
        pass.set_option("sizes", "1,x").unwrap_err(),
        "'x' value invalid for uint argument!"
    );
    assert!(
        pass.set_option("max-cuont", "1")
            .unwrap_err()
            .ends_with("did you mean 'max-count'?")
    );
}
