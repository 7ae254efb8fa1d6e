//! Types and attributes, read from text and printed again.

use toy_ir::text::{MAX_NESTING, Parser};
use toy_ir::{Attr, Context, Diagnostic, Location, Source, Sources, Type};

fn context() -> Context {
    let mut context = Context::new();
    context.allow_unregistered(true);
    context
}

#[track_caller]
fn prints_as(text: &str, expected: &str) {
    let context = context();
    let attr = Attr::parse(&context, text).unwrap_or_else(|error| panic!("{text}: {error}"));
    assert_eq!(attr.display(&context).to_string(), expected);
    assert_eq!(Attr::parse(&context, expected).unwrap(), attr, "{expected}");
}

fn report(text: &str) -> String {
    let context = context();
    let error = Attr::parse(&context, text).unwrap_err();
    Sources::from(&Source::new("<string>", text)).render(&context, &error, false)
}

#[test]
fn canonical_text_is_kept() {
    for text in [
        "si7",
        "f8E4M3FN",
        "(i1, (index) -> none) -> (() -> ())",
        "tuple<complex<f16>, tuple<>>",
        "vector<2x[4]xbf16>",
        "tensor<0x?x0xf32, \"layout\">",
        "memref<*xi8, 3>",
        "memref<4x?xf64, strided<[?, -1], offset: 2>, 1 : i32>",
        "-170141183460469231731687303715884105728 : i128",
        "255 : ui8",
        "0x7FC00000 : f32",
        "[1, 2.500000e+00, 3 : i32, 0x7FF0000000000000 : f64, true]",
        "{a, \"b c\" = @x::@\"y z\"}",
        "\"\\00\\\\\\22\" : i8",
        "array<i1: true, false>",
        "array<f32>",
        "dense<[[1, -2], [3, -4]]> : tensor<2x2xi3>",
        "dense<(1.000000e+00,2.000000e+00)> : tensor<3xcomplex<f32>>",
        "dense<[\"a\", \"b\"]> : tensor<2x!text.word>",
        "sparse<[[0, 1], [1, 0]], [5, 6]> : tensor<2x2xi32>",
        "affine_map<(d0, d1)[s0] -> (d0 * s0 - d1, d1 mod 4)>",
        "affine_set<(d0) : (d0 - 1 >= 0, d0 == 0)>",
        "loc(callsite(\"f\"(\"a\":1:2 to :5) at fused<1 : i8>[\"b\":3:4 to 5:6]))",
        "#other<\"a>\" -> [b]> : i1",
    ] {
        prints_as(text, text);
    }
}

#[test]
fn other_spellings_become_canonical() {
    prints_as("tensor<2 x 3 x i032>", "tensor<2x3xi32>");
    prints_as("memref<2xf32, affine_map<(i) -> (i)>, 0>", "memref<2xf32>");
    prints_as("0xFF : i8", "-1 : i8");
    prints_as("dense<[7, 7]> : vector<2xi8>", "dense<7> : vector<2xi8>");
    prints_as(
        "dense<\"0x01000200\"> : tensor<2xi16>",
        "dense<[1, 2]> : tensor<2xi16>",
    );
    prints_as(
        "dense<\"0x05\"> : tensor<3xi1>",
        "dense<[true, false, true]> : tensor<3xi1>",
    );
    prints_as("!other<name<1>>", "!other.name<1>");
}

#[test]
fn long_lists_print_in_hexadecimal() {
    let numbers: Vec<u8> = (0..101).collect();
    let digits: String = numbers
        .iter()
        .map(|number| format!("{number:02X}"))
        .collect();
    prints_as(
        &format!("dense<{numbers:?}> : tensor<101xi8>"),
        &format!("dense<\"0x{digits}\"> : tensor<101xi8>"),
    );
}

#[test]
fn a_missing_token_is_reported_after_the_last_one() {
    assert_eq!(
        report("[\r\n\t1 // one\r\n2]"),
        "<string>:2:3: error: expected ',' or ']'\n        1 // one\n         ^\n"
    );
}

#[test]
fn stray_characters_are_named() {
    assert!(report("[1,\u{A0}2]").contains("no-break space"));
    assert!(report("[1,\u{1B}[0m2]").contains("colour code"));
    assert!(report("[/* none */]").contains("start each line of a comment with '//'"));
}

#[test]
fn only_part_of_a_huge_line_is_quoted() {
    let report = report(&format!("[{0} ? {0}]", "1, ".repeat(10_000)));
    assert!(
        report.starts_with("<string>:1:30001: error: expected attribute value\n..."),
        "{report}"
    );
    assert!(report.len() < 2000);
}

#[test]
fn callers_become_notes() {
    let context = context();
    let at = |line| Location::file(Attr::string(&context, "a"), line, 1);
    let error = Diagnostic::error(Location::call_site(&context, at(1), at(2)), "bad");
    assert_eq!(
        Sources::from(&Source::new("a", "x\ny")).render(&context, &error, false),
        "a:1:1: error: bad\nx\n^\na:2:1: note: called from\ny\n^\n"
    );
}

#[test]
fn parts_of_a_file_keep_their_line_numbers() {
    let parts = Source::new("a", "\u{FEFF}x\n// -----\ny\n").split("// -----");
    let parts: Vec<_> = parts
        .iter()
        .map(|part| (part.first_line(), part.bytes()))
        .collect();
    assert_eq!(parts, [(1, &b"x\n"[..]), (2, b"\ny\n")]);
}

#[test]
fn nesting_is_limited() {
    let check = || {
        let context = context();
        let tuples = |depth| "tuple<".repeat(depth) + &">".repeat(depth);
        let deepest = Type::parse(&context, &tuples(MAX_NESTING)).unwrap();
        assert_eq!(deepest.display(&context).to_string(), tuples(MAX_NESTING));
        let map = |body: &str| format!("affine_map<(d)[s] -> (d{})>", body.repeat(5000));
        for text in [
            tuples(MAX_NESTING + 1),
            "[".repeat(5000),
            map(" floordiv s"),
            map(" * ( s"),
            map(" -"),
        ] {
            assert!(report(&text).contains("nesting is deeper than the limit"));
        }
    };
    let thread = std::thread::Builder::new().stack_size(toy_ir::STACK_SIZE);
    thread.spawn(check).unwrap().join().unwrap();
}

#[test]
fn rust_values_come_back_out_of_attributes() {
    let context = &context();
    let dense = Attr::parse(context, "dense<[0.5, -2.0]> : tensor<2xf16>").unwrap();
    let numbers = dense.as_dense(context).unwrap().f64s().unwrap();
    assert!(numbers.eq([0.5, -2.0]));

    let location = Location::file(Attr::string(context, "a.mlir"), 3, 4);
    let attr = Attr::of_location(context, location);
    assert_eq!(attr.display(context).to_string(), r#"loc("a.mlir":3:4)"#);
    assert_eq!(attr.as_location(context), Some(location));
}

#[test]
fn an_optional_type_leaves_other_text_alone() {
    let (context, source) = (context(), Source::new("in.mlir", "i32 to"));
    let mut parser = Parser::new(&context, &source);
    assert_eq!(parser.optional_type().unwrap(), Some(Type::I32));
    assert_eq!(parser.optional_type().unwrap(), None);
    assert!(parser.eat("to"));
}
