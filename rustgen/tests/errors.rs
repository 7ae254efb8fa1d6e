//! Mistakes that only show when a declaration becomes Rust, and the macro's report of any mistake.

use quote::quote;

const PRELUDE: &str = r#"include "mlir/IR/OpBase.td"
def D : Dialect { let name = "d"; }
"#;

/// The message of the compile error for a file whose third line is `line`.
fn error(line: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("Bad.td").display().to_string();
    std::fs::write(&path, format!("{PRELUDE}{line}\n")).unwrap();
    let call: syn::ItemMacro = syn::parse2(toy_rustgen::include_td(quote!(#path))).unwrap();
    let message = call.mac.parse_body::<syn::LitStr>().unwrap().value();
    assert!(message.starts_with(&format!("{path}:3:")), "{message}");
    assert_eq!(message.lines().nth(1), Some(line));
    message
        .lines()
        .next()
        .unwrap()
        .split_once(": ")
        .unwrap()
        .1
        .to_owned()
}

#[test]
fn a_mistyped_field_gets_a_suggestion() {
    let message = error(r#"def AOp : Op<D, "a"> { let sumary = "x"; }"#);
    assert!(message.ends_with("did you mean 'summary'?"), "{message}");
}

#[test]
fn accessors_must_differ() {
    let message = error(r#"def AOp : Op<D, "a"> { let arguments = (ins I1:$aB, I1:$a_b); }"#);
    assert_eq!(
        message,
        "two things would be named `a_b` in Rust; rename one of them"
    );
}

#[test]
fn fragments_must_be_rust() {
    let message = error(r#"def AOp : Op<D, "a"> { let verifier = "if op"; }"#);
    assert!(
        message.starts_with("this code is not valid Rust"),
        "{message}"
    );
}

#[test]
fn placeholders_must_exist() {
    let message = error(r#"def AOp : Op<D, "a"> { let verifier = "check($_builder)"; }"#);
    assert_eq!(
        message,
        "'$_builder' means nothing here; this code can use $_op, $_self, $_ir, $_ctxt"
    );
}
