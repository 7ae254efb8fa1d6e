//! Reading and writing by `assemblyFormat`, over the dialect in `formats/Sample.td`.

use std::sync::LazyLock;

use toy_ir::text::{Directive, ParseOptions, PrintOptions, parse_source, print_op};
use toy_ir::{Context, Dialect, Ir, Source};
use toy_tblgen::Options;
use toy_tblgen::ods::{Fragment, FragmentSource, Model, Owner};

/// `and %value`, whose type is that of another value.
static TWIN: Directive = Directive {
    parse: |parser, arguments| {
        parser.expect(arguments.string(3).unwrap())?;
        arguments.add_operands(0, [parser.operand()?]);
        arguments.add_types(1, arguments.types(2));
        Ok(())
    },
    print: |printer, arguments| {
        write!(printer, "{} ", arguments.string(3).unwrap());
        printer.values(arguments.operands(0));
    },
};

static CONTEXT: LazyLock<Context> = LazyLock::new(|| {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/formats/Sample.td");
    let resolver = |fragment: &Fragment| match &fragment.source {
        FragmentSource::Path(name) if name == "Twin" => Some(&TWIN as _),
        FragmentSource::Path(name) => Context::new()
            .natives(name)
            .find(|code| code.is::<Directive>() == matches!(fragment.owner, Owner::Op(_))),
        _ => None,
    };
    let model = Model::load(path, &Options::new(), Some(&resolver));
    let model = model.unwrap_or_else(|error| panic!("{error}"));
    let mut context = Context::new();
    context
        .register(Dialect::new(model.dialects[0].decl))
        .allow_unregistered(true);
    context
});

const HEAD: &str =
    "\"x.body\"() ({\n^bb0(%arg0: index, %arg1: f32, %arg2: !s.box<i8>, %arg3: memref<2xf32>):\n";
const TAIL: &str = "\n\"x.end\"() : () -> ()\n}) : () -> ()";

fn reprint(text: &str, generic: bool) -> Result<String, String> {
    let mut ir = Ir::new(&CONTEXT);
    let source = Source::new("test.mlir", text);
    let op = parse_source(&mut ir, &source, &ParseOptions::default());
    let op = op.and_then(|op| toy_ir::verify(&ir, op).map(|()| op));
    let op = op.map_err(|error| error.message().to_owned())?;
    let mut options = PrintOptions::default();
    (options.generic, options.local_scope) = (generic, true);
    let mut out = Vec::new();
    print_op(&ir, op, &options, &mut out).unwrap();
    Ok(String::from_utf8(out).unwrap())
}

/// The ops in `text` print as `expected`, indentation aside, also by way of the generic form.
#[track_caller]
fn prints(text: &str, expected: &str) {
    let text = [HEAD, text, TAIL].concat();
    let printed = reprint(&text, false).unwrap();
    let lines: Vec<_> = printed.lines().map(str::trim_start).collect();
    assert_eq!(lines[3..lines.len() - 3].join("\n"), expected);
    assert_eq!(reprint(&printed, false).unwrap(), printed);
    assert_eq!(
        reprint(&reprint(&text, true).unwrap(), false).unwrap(),
        printed
    );
}

#[track_caller]
fn keeps(text: &str) {
    prints(text, text);
}

#[track_caller]
fn refuses(text: &str, message: &str) {
    let error = reprint(&[HEAD, text, TAIL].concat(), false).unwrap_err();
    assert!(error.contains(message), "{error}");
}

fn holding(attribute: &str) -> String {
    format!("\"x.op\"() {{a = {attribute}}} : () -> ()")
}

#[test]
fn unwritten_types_come_from_traits_properties_and_constraints() {
    keeps("%0 = s.add %arg1 + %arg1 {tag} : f32");
    keeps("%0 = s.constant {tag} 5 : i8\n%1 = s.add %0 + %0 : i8");
    keeps("%0 = s.constant #s.poison<3> : f32\n%1 = s.add %0 + %arg1 : f32");
    refuses("%0 = s.add %arg1 + %arg0 : f32", "expects different type");
    refuses("%0 = s.constant [1]", "invalid kind of attribute specified");
}

#[test]
fn a_known_dialect_type_is_stripped_unless_qualified() {
    let short = "%0:2 = s.open %arg3[%arg0], %arg2 : <i8>, memref<2xf32> -> !s.box<i1 x 4>";
    let named = short.replace("%0:2", "%result, %done");
    prints(&short.replace(" <i8>", " !s.box<i8 x 1>"), &named);
    refuses(
        &short.replace("<i8>", "!s.unit"),
        "expected s.box, but found '!s.unit'",
    );
    refuses(
        &short.replace("memref<2xf32>", "i8"),
        "expected builtin.memref, but found 'i8'",
    );
}

#[test]
fn a_default_is_left_out() {
    prints(
        "%0 = s.add %arg1 + %arg1 rights<none> : f32",
        "%0 = s.add %arg1 + %arg1 : f32",
    );
    let note = "s.note @n 1 2.000000e+00 \"t\" : i1 [] slow loud";
    prints(&format!("{note} attributes {{rest = 7}}"), note);
    keeps(&format!("{note} attributes {{a, rest = 8 : i64, z}}"));
}

#[test]
fn properties_leave_out_what_is_declared() {
    keeps("s.note private @n -1 2.500000e+00 \"t\" : i1 [1, 2] fast read <low = 1> quiet");
    keeps("s.note @\"a b\" 1 0.000000e+00 \"\" : () -> () [3] \"very odd\" \"read, run\" loud");
    refuses(
        "s.note @n 1 2.0 \"t\" : i1 [] quick",
        "attribute 'speed' [slow, fast]",
    );
    refuses(
        "s.note @n 1 2.0 \"t\" : i1 [] \"quick\"",
        "invalid speed attribute specification",
    );
}

#[test]
fn bit_enums_print_their_groups() {
    prints(
        &holding("#s.rights<run, write, read>"),
        &holding("#s.rights<edit, run>"),
    );
    keeps("%0 = s.add %arg1 + %arg1 rights<write, run> : f32");
    refuses(
        &holding("#s.rights<fly>"),
        "to be one of: none, read, write, run, edit",
    );
}

#[test]
fn whole_lists_and_the_property_dictionary() {
    keeps("%0:2 = s.call @f(%arg0, %arg1) <{cost = 1 : i32}> {tag} : (index, f32) -> (i1, i1)");
    refuses("s.call @f(%arg0) : () -> ()", "got 1 operands and 0 types");
    refuses(
        "s.call @f() : i1",
        "expected builtin.function, but found 'i1'",
    );
}

#[test]
fn clauses_come_in_any_order_once() {
    keeps("s.tune");
    prints(
        "%0 = s.tune now with(%arg1, %arg0 : f32, index) step %arg0 -> i1",
        "%0 = s.tune step %arg0 with(%arg1, %arg0 : f32, index) now -> i1",
    );
    refuses("s.tune now now", "`now` clause can appear at most once");
    refuses(
        "s.tune with(%arg1 : f32, f32)",
        "got 1 operands and 2 types",
    );
}

#[test]
fn nested_variadics_keep_their_lists() {
    keeps("s.group (%arg0, %arg1), (), (%arg0) : (index, f32), (), (index)");
}

#[test]
fn an_implicit_terminator_is_left_out_if_it_holds_nothing() {
    prints("s.pick { s.end }", "s.pick {\n}");
    keeps("s.pick {\ns.end %arg0 : index\n}\nelse {\ns.end {tag}\n} or {\n}, {\n}");
}

#[test]
fn successors() {
    prints(
        "s.scope { s.jump ^a [^a, ^a] ^a: s.end }",
        "s.scope {\ns.jump ^bb1 [^bb1, ^bb1]\n^bb1:  // 3 preds: ^bb0, ^bb0, ^bb0\ns.end\n}",
    );
}

#[test]
fn shared_directives() {
    keeps("s.slice [%arg0, 4] (-1, %arg0) 2x?x4");
    keeps("s.slice [] () []");
    keeps("s.access at[%arg0 * 2 + 1, 3]");
    keeps("s.apply affine_map<(d0)[s0] -> (d0 + s0)>(%arg0)[%arg0]");
    refuses(
        "s.apply affine_map<(d0) -> (d0)>()[%arg0]",
        "dimension or symbol index mismatch",
    );
    refuses("s.slice [1 2] () []", "expected ']' in dynamic index list");
}

#[test]
fn a_directive_sees_references_and_strings() {
    keeps("s.pair %arg1 : f32 and %arg1");
    refuses("s.pair %arg1 : f32 and %arg0", "expects different type");
}

#[test]
fn a_directive_that_cannot_run_leaves_the_generic_form() {
    keeps("\"s.lost\"() <{value = 1 : i32}> : () -> ()");
    refuses("s.lost 1", "needs the directive 'custom<Lost>'");
    refuses("s.wrong 2x2", "no argument #0 of the kind that it needs");
}

#[test]
fn a_type_rule_that_cannot_run_leaves_the_generic_form() {
    keeps("%0 = \"s.guess\"(%arg1) : (f32) -> i1");
    refuses(
        "%0 = s.guess %arg1 : f32",
        "cannot infer the type of 'result'",
    );
}

#[test]
fn parameters_in_order() {
    keeps(&holding("!s.crate<<f32 x 2>, !s.box<i1>, 2x?>"));
    keeps(&holding("#s.row<true, 1.500000e+00, \"a\">"));
    keeps(&holding("#s.row<false, 1.500000e+00, \"a\", 2, [1]>"));
    prints(
        &holding("#s.row<true, 1.5, \"a\", 2>"),
        &holding("#s.row<true, 1.500000e+00, \"a\">"),
    );
    refuses(
        &holding("#s.row<true, 1.5, \"a\", 128>"),
        "integer value too large",
    );
    refuses(&holding("#s.row<true, 1.5>"), "expected ','");
    refuses(
        &holding("!s.crate<!s.unit, <i1>, []>"),
        "failed to verify 'short'",
    );
}

#[test]
fn parameters_by_name() {
    prints(
        &holding("#s.span<high = 2, unit = f32, low = 1>"),
        &holding("#s.span<low = 1, unit = f32, high = 2>"),
    );
    prints(
        &holding("#s.span<high = 9, low = 1>"),
        &holding("#s.span<low = 1>"),
    );
    refuses(
        &holding("#s.span<high = 2>"),
        "struct is missing required parameter: low",
    );
    refuses(
        &holding("#s.span<low = 2, low = 2>"),
        "duplicate or unknown struct parameter name: low",
    );
}

#[test]
fn an_attribute_has_its_own_type_after_a_colon() {
    keeps(&holding("#s.poison<1> : i8"));
    keeps(&holding("#s.poison<1>"));
}
