//! Ops, read from text and printed again.

#[allow(dead_code, unreachable_pub)]
mod demo;
#[allow(dead_code, unreachable_pub)]
mod heir {
    toy_ir::include_td!("tests/op_text/Heir.td");
}
mod long_blocks;
mod random;

use toy_ir::builtin::{ModuleOp, UnrealizedConversionCastOp};
use toy_ir::text::{MAX_NESTING, ParseOptions, parse_source};
use toy_ir::{Context, Diagnostic, Fold, Folded, Ir, Location, Op, OpView, STACK_SIZE, Source};

fn context() -> Context {
    let mut context = Context::new();
    context.register(demo::dialect()).allow_unregistered(true);
    context
}

fn parse_in(context: &Context, text: impl Into<Vec<u8>>) -> Result<(Ir, Op), Diagnostic> {
    let mut ir = Ir::new(context);
    let op = parse_source(&mut ir, &Source::new("in", text), &ParseOptions::default())?;
    Ok((ir, op))
}

fn reprint(text: &str) -> String {
    let (ir, op) = parse_in(&context(), text).unwrap();
    op.display(&ir).to_string()
}

/// The error and its notes, one on each line.
fn report(text: impl Into<Vec<u8>>) -> String {
    let error = parse_in(&context(), text).expect_err("the text is refused");
    let lines: Vec<_> = [&error]
        .into_iter()
        .chain(error.notes())
        .map(Diagnostic::message)
        .collect();
    lines.join("\n")
}

#[test]
fn custom_syntax_is_kept() {
    let text = r#"#map = affine_map<(d0) -> (d0)>
module {
  demo.func private @declared(i1 {a.b}, f32) -> (i8 {a.c})
  demo.func nested @returns_a_function() -> (() -> ())
  demo.func @"with space"(%arg0: index, %arg1: index {a.b}) attributes {a.d = #map} {
    loop %i in [%arg0 * 2 + symbol(%arg1), %arg0] {
      demo.loop %i_0 in [%i] {
      } {tag}
    }
    loop %i in [] {
    }
    "demo.end"() : () -> ()
  }
}
"#;
    assert_eq!(reprint(text), text);
}

#[test]
fn results_are_named_by_their_ops() {
    let printed = reprint(
        r#"%a = "demo.fixed"() : () -> i1
           %b = "demo.named"() <{label = "slot_0"}> : () -> i1
           %c = "demo.fixed"() : () -> i1
           %d = "demo.named"() <{label = "4 x+y"}> : () -> i1
           %e = "demo.named"() <{label = ""}> : () -> i1
           %f:3 = "demo.named"() <{label = "last"}> : () -> (i1, i1, i1)
           %g:3 = "demo.split"() : () -> (i1, i1, i1)
           "other.use"(%f#1, %f#2, %g#0, %g#1) : (i1, i1, i1, i1) -> ()"#,
    );
    let names: Vec<_> = printed
        .lines()
        .filter_map(|line| Some(line.split_once(" = ")?.0.trim()))
        .collect();
    assert_eq!(
        names,
        [
            "%slot",
            "%slot_0",
            "%slot_1",
            "%_4_x2By",
            "%0",
            "%1:2, %last",
            "%head, %tail:2"
        ]
    );
    assert!(
        printed.contains("(%1#1, %last, %head, %tail#0)"),
        "{printed}"
    );
}

#[test]
fn faults_in_custom_syntax_name_the_op() {
    for (text, expected) in [
        (
            "demo.loop %i of [] {}",
            "custom op 'demo.loop' expected 'in'",
        ),
        ("demo.loop %i in [1 {}", "expected ']' in affine map"),
        (
            "demo.loop %i in [%i] {}",
            "region entry argument '%i' is already in use\npreviously referenced here",
        ),
        (
            "demo.loop %i in [] {} {bounds}",
            "custom op 'demo.loop' attribute 'bounds' occurs more than once in the attribute list",
        ),
        (
            "demo.end",
            "custom op 'demo.end' has no custom assembly form",
        ),
        (
            "demo.func f()",
            "custom op 'demo.func' expected valid '@'-identifier for symbol name",
        ),
        (
            "demo.func @f(%a: i1, i1)",
            "custom op 'demo.func' expected SSA identifier",
        ),
        (
            "demo.func @f(i1, %a: i1)",
            "custom op 'demo.func' expected type instead of SSA identifier",
        ),
        (
            "demo.func @f() {}",
            "custom op 'demo.func' expected non-empty function body",
        ),
        (
            "demo.func @f(%a: i1) { ^b: }",
            "invalid block name in region with named arguments",
        ),
    ] {
        assert_eq!(report(text), expected);
    }
}

#[test]
fn unknown_input_gets_advice() {
    assert_eq!(
        report("demo.lop"),
        "custom op 'demo.lop' is unknown\ndid you mean 'demo.loop'?"
    );
    assert_eq!(
        report("modul {}"),
        "custom op 'modul' is unknown (tried 'builtin.modul' as well)\ndid you mean 'builtin.module'?"
    );
    assert!(report("other.op").ends_with("Available dialects: builtin, demo"));
    assert!(report(*b"ML\xEFR\x0D").starts_with("the bytecode is damaged before byte 5"));
    let error = parse_in(&Context::new(), r#""other.op"() : () -> ()"#)
        .err()
        .unwrap();
    assert!(error.message().contains("-allow-unregistered-dialect"));
}

#[test]
fn older_spellings_get_the_current_one() {
    let mut context = Context::new();
    context.register(heir::dialect());
    for (text, current) in [
        ("%c = constant 1 : i32", "arith.constant"),
        ("%c = std.constant 1 : i32", "arith.constant"),
        (r#"%c = "std.constant"() : () -> i32"#, "arith.constant"),
        ("%q = divi_signed %a, %b : i32", "arith.divsi"),
    ] {
        let error = parse_in(&context, text).err().unwrap();
        let note = error.notes()[0].message();
        assert!(note.starts_with(&format!("write '{current}'")), "{note}");
    }
}

#[test]
fn invalid_ops_print_in_the_generic_form() {
    assert!(reprint("module attributes {plain} {}").starts_with(r#""builtin.module"() ({"#));
}

#[test]
fn an_inner_op_prints_alone() {
    let (ir, module) = parse_in(
        &context(),
        "demo.func @f(%n: index) { loop %k in [%n] {} \"demo.end\"() : () -> () }",
    )
    .unwrap();
    let inner = module.walk(&ir).nth(2).unwrap();
    assert_eq!(
        inner.display(&ir).to_string(),
        "demo.loop %i in [%arg0] {\n}"
    );
    assert!(
        inner
            .display_in_diagnostic(&ir)
            .to_string()
            .starts_with("\n\"demo.loop\"(%arg0) <{bounds = affine_map<")
    );
    assert_eq!(
        inner.operand(&ir, 0).display_in_diagnostic(&ir).to_string(),
        "%arg0"
    );
}

#[test]
fn a_file_may_be_one_op_of_any_kind() {
    let mut options = ParseOptions::default();
    options.no_implicit_module = true;
    let ir = &mut Ir::new(&context());
    let op = parse_source(ir, &Source::new("in", "demo.func private @f()"), &options).unwrap();
    assert_eq!(op.display(ir).to_string(), "demo.func private @f()\n");
    let error = parse_source(ir, &Source::new("in", ""), &options).unwrap_err();
    assert_eq!(
        error.message(),
        "source must contain a single top-level operation, found: 0"
    );
}

#[test]
fn nesting_works_up_to_its_limit() {
    let nested = |depth| "module {".repeat(depth) + &"}".repeat(depth);
    let check = move || {
        assert_eq!(
            reprint(&nested(MAX_NESTING)).lines().count(),
            2 * MAX_NESTING
        );
        assert!(report(nested(100 * MAX_NESTING)).contains("limit"));
    };
    std::thread::Builder::new()
        .stack_size(STACK_SIZE)
        .spawn(check)
        .unwrap()
        .join()
        .unwrap();
}

#[test]
fn a_new_module_is_empty_and_valid() {
    let ir = &mut Ir::new(&Context::new());
    let module = ModuleOp::empty(ir, Location::UNKNOWN);
    assert!(module.body(ir).is_empty(ir));
    assert_eq!(module.op().display(ir).to_string(), "module {\n}\n");
}

#[test]
fn a_cast_back_folds_away() {
    let text = "%a = unrealized_conversion_cast to i64
                %b:2 = unrealized_conversion_cast %a : i64 to i32, i32
                %back = unrealized_conversion_cast %b#0, %b#1 : i32, i32 to i64
                %swapped = unrealized_conversion_cast %b#1, %b#0 : i32, i32 to i64
                %same = unrealized_conversion_cast %a : i64 to i64
                %cycle = unrealized_conversion_cast %cycle : i64 to i64";
    let (mut ir, module) = parse_in(&context(), text).unwrap();
    let casts: Vec<UnrealizedConversionCastOp> =
        module.walk(&ir).filter_map(|op| op.cast(&ir)).collect();
    let first = Some(Folded::Each(vec![Folded::Value(
        casts[0].op().result_at(&ir, 0),
    )]));
    let folded: Vec<_> = casts.iter().map(|cast| cast.fold(&mut ir, &[])).collect();
    assert_eq!(folded, [None, None, first.clone(), None, first, None]);
}
