//! Each mistake is reported at its line, in words that say how to mend it.

use crate::{build, op_text};

#[track_caller]
fn refuses(text: &str, message: &str) {
    let error = build(text, None).unwrap_err();
    assert_eq!(error.message(), message);
    let position = error.position().unwrap();
    assert_eq!(
        (position.file().name(), position.line()),
        ("test.td", 2),
        "{error}"
    );
}

#[track_caller]
fn refuses_op(traits: &str, arguments: &str, message: &str) {
    refuses(
        &op_text(traits, &format!("let arguments = (ins {arguments});")),
        message,
    );
}

#[test]
fn unknown_names() {
    let message = "'t.a' has no operand, result or attribute 'inptu'; did you mean 'input'?";
    refuses_op(r#"AllTypesMatch<["input", "inptu"]>"#, "I1:$input", message);
    refuses_op(
        r#"TypesMatchWith<"", "input", "inptu", "$_self">"#,
        "I1:$input",
        message,
    );
    refuses_op(r#"TypeIs<"inptu", I1>"#, "I1:$input", message);
    refuses_op(
        r#"HasParent<"AOq">"#,
        "",
        "no op has the class name 'AOq'; did you mean 'AOp'?",
    );
    refuses_op(
        "",
        r#"Type<TypeClassPred<"Indx">>"#,
        "unknown family 'Indx'; did you mean 'Index'?",
    );
    refuses_op(
        "",
        r#"VariadicOfVariadic<I1, "size">:$x, DenseI32ArrayAttr:$sizes"#,
        "'t.a' has no argument 'DenseI32ArrayAttr:$size'; did you mean 'sizes'?",
    );
}

#[test]
fn malformed_ops() {
    refuses_op("", "I1:$x, I64Attr:$x", "'t.a' uses the name 'x' twice");
    refuses_op(
        "",
        "I64Attr",
        "an attribute needs a name, such as ':$value'",
    );
    refuses_op(
        "",
        "AnyRegion:$r",
        "each entry of 'arguments' must be a type or an attribute constraint",
    );
    refuses_op(
        "",
        "Variadic<I1>:$x, Optional<I1>:$y",
        "'t.a' has 2 operand groups of varying size; add the trait AttrSizedOperandSegments or SameVariadicOperandSize",
    );
    refuses_op(
        "Involution",
        "I1:$x",
        "'t.a' has the trait Involution, which needs one result and one operand",
    );
    refuses_op(
        "Inlinable",
        "",
        "'Inlinable' is a trait of dialects, so the op 'T_AOp' cannot have it",
    );
    for (body, message) in [
        (
            "let results = (ins I1);",
            "'results' must be written as '(outs ...)'",
        ),
        (
            "let regions = (region VariadicRegion<AnyRegion>, AnyRegion);",
            "a VariadicRegion must come last",
        ),
        (
            r#"let hasFolder = 1; let folder = "f()";"#,
            "'t.a' sets both 'hasFolder' and 'folder'; keep one",
        ),
    ] {
        refuses(&op_text("", body), message);
    }
    refuses(
        r#"def A : T<"a">; def B : T<"a">;"#,
        "the op 't.a' is declared twice",
    );
}

#[test]
fn bad_defaults() {
    for (attr, default, reason) in [
        (
            "Mode",
            "Mode::Fsat",
            "'Fsat' is not a case of 'Mode'; did you mean 'Fast'?",
        ),
        ("UI8Attr", "256", "256 is outside 0 to 255"),
        ("I32Attr", "many", "'many' is not an integer"),
        ("BoolAttr", "yes", "'yes' is neither 'true' nor 'false'"),
    ] {
        let argument = format!("DefaultValuedAttr<{attr}, \"{default}\">:$x");
        refuses_op("", &argument, &format!("bad default for 'x': {reason}"));
    }
}

#[test]
fn malformed_types_enums_and_passes() {
    let ty = |body| format!(r#"def U : TypeDef<T_Dialect, "U"> {{ {body} }}"#);
    refuses(
        &ty(""),
        "the type 'U' needs a mnemonic of letters, digits, underscores, hyphens and dots",
    );
    refuses(
        &ty(r#"let mnemonic = "u"; let parameters = (ins "unsinged":$n);"#),
        "a parameter cannot hold the type 'unsinged'; did you mean 'unsigned'?",
    );
    refuses(
        &ty(r#"let mnemonic = "u"; let parameters = (ins "u8":$n);"#),
        "'!t.u' has parameters but no syntax; add 'let assemblyFormat = \"`<` params `>`\";'",
    );
    refuses(
        r#"def E : I32Enum<"E", "", [I32EnumCase<"A", 1>, I32EnumCase<"B", 1>]>;"#,
        "the enum 'E' has two cases with the value 1",
    );
    refuses(
        r#"def E : I8BitEnum<"E", "", [I8BitEnumCaseBit<"A", 8>]>;"#,
        "the enum 'E' has 8 bits, too few for the case 'A'",
    );
    refuses(
        r#"def P : Pass<"p"> { let options = [Option<"n", "n", "unsigned", "-1", "">]; }"#,
        "bad default for the option 'n': -1 is outside 0 to 4294967295",
    );
    refuses(
        r#"def P : Pass<"p">; def Q : Pass<"q"> { let aliases = ["p"]; }"#,
        "the pass 'p' is declared twice",
    );
}

#[test]
fn predicates_that_would_never_end() {
    let doubling = r#"def P0 : CPred<"true">; foreach n = 1...40 in def P#n : And<!listsplat(!cast<Pred>("P" # !sub(n, 1)), 2)>;"#;
    refuses(
        &(doubling.to_owned() + &op_text("", "let arguments = (ins Type<P40>);")),
        "a predicate has more than 100 levels or 10000 parts",
    );
}
