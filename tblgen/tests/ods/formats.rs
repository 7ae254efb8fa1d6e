//! What `assemblyFormat` compiles to, and where its mistakes are reported.

use toy_decl::{Element, OpFormat, OpSyntax};

use crate::{build, op, op_text, shows};

const PARTS: &str = "let arguments = (ins AnyType:$input, Variadic<Index>:$rest, AnyAttr:$any, \
    OptionalAttr<I32Attr>:$count); let results = (outs I1:$result);";

fn compiled(traits: &str, parts: &str, format: &str) -> &'static OpFormat {
    match op(
        traits,
        &format!("{parts} let assemblyFormat = [{{{format}}}];"),
    )
    .syntax
    {
        OpSyntax::Format(format) => format,
        other => panic!("{other:?}"),
    }
}

/// `text` is refused with `message`, at the place that `@` marks in it.
#[track_caller]
fn refuses_text(text: &str, message: &str) {
    let (before, _) = text.split_once('@').unwrap();
    let error = build(&text.replace('@', ""), None).unwrap_err();
    assert!(error.message().contains(message), "{error}");
    let (position, mut lines) = (error.position().unwrap(), before.split('\n'));
    let expected = (
        lines.clone().count() + 1,
        lines.next_back().unwrap().len() + 1,
    );
    assert_eq!((position.line(), position.column()), expected, "{error}");
}

#[track_caller]
fn refuses(format: &str, message: &str) {
    refuses_text(
        &op_text("", &format!("{PARTS} let assemblyFormat = \"{format}\";")),
        message,
    );
}

/// The same for a format that starts with all that is needed.
#[track_caller]
fn refuses_end(end: &str, message: &str) {
    refuses(
        &format!("$input `,` $rest attr-dict `:` type($input) {end}"),
        message,
    );
}

#[track_caller]
fn refuses_type(format: &str, message: &str) {
    let text = format!(
        r#"def T_P : TypeDef<T_Dialect, "P"> {{ let mnemonic = "p";
        let parameters = (ins "Type":$inner, OptionalParameter<"Attribute">:$extra);
        let assemblyFormat = "{format}"; }}"#
    );
    refuses_text(&text, message);
}

#[test]
fn literals_are_spaced_and_joined() {
    let format = compiled(
        "",
        "",
        "`a` `(` `b` `,` `c` `)` `->` `<` `>` `` `d` ` ` `[` attr-dict",
    );
    let texts = format
        .elements
        .iter()
        .filter(|element| matches!(element, Element::Text(_)));
    shows(texts.collect::<Vec<_>>(), r#"[Text(" a(b, c) -> <>d [")]"#);
}

#[test]
fn a_type_rule_may_read_what_an_earlier_one_found() {
    let format = compiled(
        r#"AllTypesMatch<["a", "b"]>, AllTypesMatch<["b", "c"]>"#,
        "let arguments = (ins AnyType:$a, AnyType:$b); let results = (outs AnyType:$c);",
        "$a $b attr-dict type($c)",
    );
    shows(
        format.type_rules,
        "[(Operand(1), From(Result(0), Same)), (Operand(0), From(Operand(1), Same))]",
    );
}

#[test]
fn what_is_left_out() {
    refuses(
        "@$input attr-dict type($input)",
        "leaves out operand 'rest'; add '$rest'",
    );
    refuses(
        "@$input $rest type($input)",
        "the format has no 'attr-dict'",
    );
    refuses(
        "@$input $rest attr-dict",
        "the type of operand 'input' is not written and cannot be inferred; add 'type($input)'",
    );
    refuses_type("@$inner", "leaves out parameter 'extra'");
}

#[test]
fn unknown_names() {
    refuses_end("@$cuont", "named 'cuont'; did you mean '$count'?");
    refuses_end(
        "@prop_dict",
        "unknown directive 'prop_dict'; did you mean 'prop-dict'?",
    );
    refuses_end("@count", "did you mean '$count'?");
    refuses_type("@$iner", "did you mean '$inner'?");
    refuses_type("@attr-dict", "unknown directive 'attr-dict'");
}

#[test]
fn bad_syntax() {
    refuses_end("@-> $count", "a literal goes in backticks: `->`");
    refuses_end("@`a b`", "expected a valid literal");
    refuses_end("@`a", "no closing backtick");
    refuses_end("$count@^", "'^' can only mark");
    refuses_end("@type()", "'type' needs 1 argument(s), but has 0");
    refuses_end(&format!("{}@(", "(".repeat(32)), "nests more than 32 deep");
}

#[test]
fn misplaced_elements() {
    refuses_end("@$input", "operand 'input' is already written");
    refuses_end("@operands", "'operands' overlaps with operand 'input'");
    refuses_end("@$result", "write 'type($result)'");
    refuses_end("type(@$count)", "expected an operand, a result");
    refuses_end("custom<A>(@ref($count))", "must be written before 'ref'");
    refuses_end("oilist(`a` @$any)", "attribute 'any' is always present");
    refuses_type("params @$inner", "parameter 'inner' is already written");
}

#[test]
fn bad_anchors() {
    refuses_end("@(`a` $count)?", "has no anchor");
    refuses_end(
        "(`a` @$any^)?",
        "attribute 'any' is always present, so it cannot anchor",
    );
    refuses_end(
        "(@`a`^ $count)?",
        "only a variable, a type or a custom directive",
    );
    refuses_end("($count^ @$any^)?", "only one element");
    refuses_end("(@$any $count^)?", "must start with a literal");
    refuses_type(
        "$extra (`a` @$inner^)?",
        "parameter 'inner' is always present",
    );
}

#[test]
fn ambiguities() {
    refuses_end(
        "$any (@`:` $count^)?",
        "attribute 'any' would take this `:`",
    );
    refuses_end("oilist(`a` $count) @`a`", "`a` already starts a clause");
    let body =
        r#"let regions = (region AnyRegion:$body); let assemblyFormat = "@attr-dict $body";"#;
    refuses_text(&op_text("", body), "write 'attr-dict-with-keyword'");
}

#[test]
fn positions_allow_for_escapes_and_line_breaks() {
    refuses_end(r#"`\\n` custom<A>(\"x\") @$nothing"#, "named 'nothing'");
    let body = "let assemblyFormat = [{\r\n\tattr-dict `\\n`\r\n\t@$nothing\n}];";
    refuses_text(&op_text("", body), "named 'nothing'");
}

#[test]
fn a_mistake_in_a_computed_format_is_quoted() {
    let body = r#"let assemblyFormat = "attr-dict " # "$nothing `a`";"#;
    let error = build(&op_text("", body), None).unwrap_err().to_string();
    assert!(error.contains("at \"$nothing `a`\""), "{error}");
}
