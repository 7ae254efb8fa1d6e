//! Diagnostics in each language.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::client::{Client, each, modern_editor, places, shown, span, string, toy_lsp};

crate::tests![
    diagnostics_follow_the_edits,
    notes_are_related_or_inline,
    each_part_is_checked,
    expected_errors_are_hints,
    toy,
    tablegen_and_its_includes,
    a_piece_of_a_dialect_is_read_in_its_place,
    a_loaded_dialect_is_read_again_when_saved,
];

const URI: &str = "file:///a.mlir";
const TWICE: &str = "%a = arith.constant 1 : i8\n%a = arith.constant 2 : i8";

fn uri_of(path: &Path) -> String {
    let escaped = path
        .to_str()
        .unwrap()
        .replace('%', "%25")
        .replace(' ', "%20");
    format!("file://{}", escaped.replace('é', "%C3%A9"))
}

fn notes(diagnostic: &Value) -> Vec<String> {
    each(&diagnostic["relatedInformation"], |it| {
        let place = &it["location"];
        format!(
            "{} {} {}",
            string(&place["uri"]),
            span(&place["range"]),
            string(&it["message"])
        )
    })
}

fn diagnostics_follow_the_edits() {
    let mut client = Client::new();
    let found = client.open(URI, "func.func @f() {\n  return %x : i8\n}");
    assert_eq!(
        shown(&found),
        ["1:9-1:11 error: use of undeclared SSA value name"]
    );
    // The verifier's errors are shown at the op, whatever location that claims.
    let found = client.edit("func.func @f() -> i8 {\n  return loc(\"f.c\":7:1)\n}");
    assert_eq!(
        shown(&found),
        ["1:2-1:8 error: 'func.return' op has 0 operands, but enclosing function (@f) returns 1"]
    );
    assert_eq!(client.edit("func.func @f() {\n  return\n}"), json!([]));
    client.edit("?");
    client.notify(
        "textDocument/didClose",
        json!({"textDocument": {"uri": URI}}),
    );
    assert_eq!(
        client.receive()["params"],
        json!({"uri": URI, "diagnostics": []})
    );
}

fn notes_are_related_or_inline() {
    let found = Client::new().open("file:///a b[1].mlir", TWICE);
    assert_eq!(
        notes(&found[0]),
        ["file:///a%20b%5B1%5D.mlir 0:0-0:2 previously defined here"]
    );
    assert_eq!(
        shown(&Client::start(&mut toy_lsp(), json!({})).open(URI, TWICE)),
        ["1:0-1:2 error: redefinition of SSA value '%a'\nnote: previously defined here"]
    );
}

fn each_part_is_checked() {
    let mut client = Client::new();
    let text =
        format!("{TWICE}\r\n// -----\r\nmodule {{\n// ---------- a rule\n}}\n// -----\n{TWICE}");
    assert_eq!(places(&client.open(URI, &text)), ["1:0-1:2", "8:0-8:2"]);
    assert_eq!(client.definition(7, 0), "7:0-7:2");
}

fn expected_errors_are_hints() {
    let mut client = Client::new();
    let tests = "\
// expected-error@+1 {{undeclared}}
\"odd.op\"(%x) : (i8) -> ()
// -----
\"odd.op\"() : () -> () // expected-error {{never}}
// -----
\"odd.op\"(%y) : (i8) -> ()";
    let run = "// RUN: toy-opt %s -allow-unregistered-dialect \\\n// RUN: --split-input-file --verify-diagnostics";
    let expected = "3:9-3:11 hint: as expected: use of undeclared SSA value name";
    let unexpected = "7:9-7:11 error: use of undeclared SSA value name";
    assert_eq!(
        shown(&client.open(URI, &format!("{run}\n{tests}"))),
        [
            expected,
            "5:25-5:33 warning: expected error \"never\" was not produced",
            unexpected
        ]
    );
    // A pass may yet produce it.
    assert_eq!(
        shown(&client.edit(&format!("{run} --cse\n{tests}"))),
        [expected, unexpected]
    );

    assert_eq!(places(&client.edit("\"odd.op\"() : () -> ()")).len(), 1);
    let mut lenient = Client::start(toy_lsp().arg("--allow-unregistered-dialect"), json!({}));
    assert_eq!(lenient.open(URI, "\"odd.op\"() : () -> ()"), json!([]));
}

fn toy() {
    let mut client = Client::new();
    let found = client.open(
        "file:///a.toy",
        "\u{FEFF}# é\r\ndef main() {\r\n\tprint(ghost);\r\n}",
    );
    assert_eq!(places(&found), ["2:7-2:12"]);
    assert!(shown(&found)[0].contains("ghost"));
    assert_eq!(
        places(&client.edit("def main() { print([1, 2] + [1, 2, 3]); }")),
        ["0:26-0:27"]
    );
    assert_eq!(client.edit("def main() { print([1, 2]); }"), json!([]));
}

fn tablegen_and_its_includes() {
    let scratch = tempfile::tempdir().unwrap();
    let folder = scratch.path().join("100% é");
    fs::create_dir(&folder).unwrap();
    fs::write(folder.join("good.td"), "class Good;").unwrap();
    fs::write(folder.join("middle.td"), "include \"bad.td\"").unwrap();
    fs::write(folder.join("bad.td"), "\n/* 😀 */ def X : Ghost;").unwrap();
    let mut client = Client::new();
    let uri = uri_of(&folder.join("unsaved.td"));
    assert_eq!(
        client.open(&uri, "include \"good.td\"\ndef A : Good;"),
        json!([])
    );
    let found = client.edit("\u{FEFF}// é\r\n/* 😀 */ def A : Ghost;");
    assert_eq!(shown(&found), ["1:17-1:22 error: unknown class 'Ghost'"]);

    let found = client.edit("\ninclude \"middle.td\"");
    let bad = folder.join("bad.td");
    let message = format!(
        "1:8-1:19 error: {}:2:20: unknown class 'Ghost'",
        bad.display()
    );
    assert_eq!(shown(&found), [message]);
    assert_eq!(
        notes(&found[0])[0],
        format!("{} 1:17-1:22 unknown class 'Ghost'", uri_of(&bad))
    );

    let found = client.edit(&dialect("$ghost attr-dict"));
    assert_eq!(places(&found), ["2:52-2:58"]);
}

fn a_piece_of_a_dialect_is_read_in_its_place() {
    let folder = tempfile::tempdir().unwrap();
    let piece = folder.path().join("piece.td");
    fs::write(
        folder.path().join("whole.td"),
        "class Base;\ninclude \"piece.td\"",
    )
    .unwrap();
    fs::write(&piece, "stale").unwrap();
    let mut client = Client::new();
    assert_eq!(client.open(&uri_of(&piece), "def A : Base;"), json!([]));
    assert_eq!(
        places(&client.edit("def A : Base;\ndef B : Ghost;")),
        ["1:8-1:13"]
    );
}

fn dialect(format: &str) -> String {
    format!(
        "include \"mlir/IR/OpBase.td\"\ndef Bell : Dialect {{ let name = \"bell\"; }}\n\
         def Ring : Op<Bell, \"ring\"> {{ let assemblyFormat = \"{format}\"; }}"
    )
}

fn a_loaded_dialect_is_read_again_when_saved() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("Bell.td");
    fs::write(&path, "def Bell :").unwrap();
    let mut client = Client::start(toy_lsp().arg("--load-dialect").arg(&path), modern_editor());
    let complaint = client.receive();
    assert_eq!(complaint["method"], "window/showMessage");
    assert!(string(&complaint["params"]["message"]).contains("Bell.td:1:"));
    assert_eq!(places(&client.open(URI, "bell.ring twice")), ["0:0-0:9"]);

    let text = dialect("`twice` attr-dict");
    client.open(&uri_of(&path), &text);
    fs::write(&path, text).unwrap();
    client.notify(
        "textDocument/didSave",
        json!({"textDocument": {"uri": client.uri}}),
    );
    let published = [client.receive(), client.receive()];
    let about_user = published.iter().find(|it| it["params"]["uri"] == URI);
    assert_eq!(about_user.unwrap()["params"]["diagnostics"], json!([]));
}
