//! Definitions, references, hover, completion, symbols and formatting.

use serde_json::{Value, json};

use crate::client::{Client, each, modern_editor, places, shown, span, string, toy_lsp};

crate::tests![
    values,
    blocks,
    symbols,
    aliases,
    hover_on_an_op,
    completion,
    outline,
    formatting,
    what_precedes_a_syntax_error_is_known,
    what_follows_a_syntax_error_is_known,
    positions_count_what_the_editor_counts,
];

const URI: &str = "file:///a.mlir";
const PROGRAM: &str = "\
func.func @f(%a: i32, %c: i1) -> i32 {
  %r:2 = arith.addui_extended %a, %a : i32, i1
  cf.cond_br %r#1, ^late, ^end
^end:
  return %later : i32
^late:
  %later = call @lib(%r#0) : (i32) -> i32
  cf.br ^end
}
func.func @lib(%a: i32) -> i32 { return %a : i32 }
";

fn opened(text: &str) -> Client {
    let mut client = Client::new();
    client.open(URI, text);
    client
}

fn formatting() {
    let request =
        json!({"textDocument": {"uri": URI}, "options": {"tabSize": 8, "insertSpaces": false}});
    let edits = |text| opened(text).request("textDocument/formatting", request.clone());
    let edit = &edits("module { // é\n%x=arith.constant true}")["result"][0];
    assert_eq!(span(&edit["range"]), "0:0-1:23");
    assert_eq!(
        edit["newText"],
        "module {  // é\n  %x = arith.constant true\n}\n"
    );
    assert_eq!(edits("module {\n}\n")["result"], json!([]));
    assert_eq!(edits("module {")["result"], Value::Null);
}

fn values() {
    let mut client = opened(PROGRAM);
    assert_eq!(client.definition(1, 31), "0:13-0:15");
    assert_eq!(
        client.references(0, 13),
        ["0:13-0:15", "1:30-1:32", "1:34-1:36"]
    );
    assert_eq!(client.references(9, 42), ["9:15-9:17", "9:40-9:42"]);
    assert_eq!(client.definition(4, 10), "6:2-6:8");
    assert_eq!(
        client.references(1, 2),
        ["1:2-1:4", "2:13-2:17", "6:21-6:25"]
    );
    assert_eq!(client.hover(1, 2), "```text\n%r : i32, i1\n```");
    assert_eq!(client.hover(2, 14), "```text\n%r#1 : i1\n```");
    assert_eq!(client.ask("definition", 1, 40), Value::Null);
    let mut only_uses = client.at(4, 10);
    only_uses["context"]["includeDeclaration"] = false.into();
    let found = client.request("textDocument/references", only_uses);
    assert_eq!(places(&found["result"]), ["4:9-4:15"]);

    client.edit("func.func @f(%m: memref<4xf32>, %i: index) {\n affine.load %m[%i + %i] : memref<4xf32>\n return\n}");
    assert_eq!(
        client.references(0, 32),
        ["0:32-0:34", "1:16-1:18", "1:21-1:23"]
    );
}

fn blocks() {
    let mut client = opened(PROGRAM);
    assert_eq!(client.definition(2, 20), "5:0-5:5");
    assert_eq!(
        client.references(3, 1),
        ["3:0-3:4", "2:26-2:30", "7:8-7:12"]
    );
}

fn symbols() {
    let mut client = opened(PROGRAM);
    assert_eq!(client.definition(6, 17), "9:10-9:14");
    assert_eq!(client.references(9, 11), ["9:10-9:14", "6:16-6:20"]);
    let text = r#"func.func private @g() attributes {a = @inner::@g, b = @g, c = @"h i"}
module @inner {
  func.func private @g() attributes {a = @g, b = @inner}
}
"func.func"() <{sym_name = "h i", sym_visibility = "private", function_type = () -> ()}> ({}) : () -> ()
// -----
func.func private @other() attributes {a = @g}"#;
    assert_eq!(client.edit(text), json!([]));
    assert_eq!(client.definition(0, 40), "1:7-1:13");
    assert_eq!(
        client.references(0, 48),
        ["2:20-2:22", "0:47-0:49", "2:41-2:43"]
    );
    assert_eq!(client.definition(0, 56), "0:18-0:20");
    assert_eq!(client.references(4, 3), ["4:0-4:11", "0:63-0:69"]);
    assert_eq!(client.definition(2, 50), "");
    assert_eq!(client.definition(6, 44), "");
}

fn aliases() {
    let mut client = opened(
        "!t = i32\nfunc.func private @f(tensor<2x!t>, tensor<2x!t>) loc(#l)\n#l = loc(\"```\")",
    );
    assert_eq!(
        client.references(0, 0),
        ["0:0-0:2", "1:30-1:32", "1:44-1:46"]
    );
    assert_eq!(client.definition(1, 54), "2:0-2:2");
    assert_eq!(client.hover(1, 54), "````text\n#l = loc(\"```\")\n````");
}

fn hover_on_an_op() {
    let mut client = Client::start(&mut crate::fuse_lsp(), modern_editor());
    client.open(URI, "fuse.light {");
    assert_eq!(
        client.hover(0, 3),
        "### `fuse.light`\n\na \\<b\\>\\*loud\\*\\</b\\> op\n\n\
         Its verifier \\<script> panics.\n\n```\nfuse.light\n```"
    );
    let mut plain = Client::start(&mut crate::fuse_lsp(), json!({}));
    plain.open(URI, "fuse.light {");
    assert!(
        plain
            .hover(0, 3)
            .starts_with("fuse.light\n\na <b>*loud*</b> op\n")
    );
}

fn completion() {
    let mut client = opened("func.func @f() {\n  %a, %b:2 = arith.ad\n  \"\n  return %a\n}\n");
    let mut offers = |line, character, name: &str| {
        let items = client.ask("completion", line, character);
        let item = items
            .as_array()?
            .iter()
            .find(|item| item["label"] == name)?;
        assert_eq!(item["textEdit"]["newText"], name);
        Some(span(&item["textEdit"]["range"]))
    };
    assert_eq!(offers(1, 21, "arith.addi").unwrap(), "1:13-1:21");
    assert_eq!(offers(1, 13, "call").unwrap(), "1:13-1:13");
    assert_eq!(offers(2, 3, "func.call").unwrap(), "2:3-2:3");
    assert_eq!(offers(0, 0, "module").unwrap(), "0:0-0:0");
    assert_eq!(offers(0, 0, "call"), None);
    assert_eq!(offers(2, 3, "call"), None);
    assert_eq!(offers(3, 11, "arith.addi"), None);
}

fn outline() {
    let text = "module @m {\n  memref.global @g : memref<i8>\n  module {\n    func.func private @\"a b\"()\n  }\n}\n\
                // -----\nfunc.func @open() {\n";
    let line = |it: &Value| {
        let (name, kind) = (string(&it["name"]), &it["kind"]);
        format!(
            "{name} {kind} {} {}",
            span(&it["range"]),
            span(&it["selectionRange"])
        )
    };
    let symbols = opened(text).ask("documentSymbol", 0, 0);
    assert_eq!(
        each(&symbols, line),
        ["@m 2 0:0-5:1 0:7-0:9", "@open 12 7:0-8:0 7:10-7:15"]
    );
    assert_eq!(
        each(&symbols[0]["children"], line),
        ["@g 13 1:2-1:31 1:16-1:18", "@\"a b\" 12 3:4-3:30 3:22-3:28"]
    );

    let mut plain = Client::start(&mut toy_lsp(), json!({}));
    plain.open(URI, text);
    let flat = plain.ask("documentSymbol", 0, 0);
    assert_eq!(
        each(&flat, |it| string(&it["containerName"])),
        ["", "@m", "@m", ""]
    );
}

fn what_precedes_a_syntax_error_is_known() {
    let mut client = Client::new();
    let text = "func.func @f(%a: i32) {\n  call @f(%a) : (i32) -> ()\n  %b = arith.addi %a, ";
    assert_eq!(
        shown(&client.open(URI, text)),
        ["2:21-2:22 error: expected SSA operand"]
    );
    assert_eq!(
        client.references(2, 19),
        ["0:13-0:15", "1:10-1:12", "2:18-2:20"]
    );
    assert_eq!(client.definition(1, 8), "0:10-0:12");
    assert_eq!(client.hover(2, 19), "```text\n%a : i32\n```");
    assert!(client.hover(2, 8).starts_with("### `arith.addi`"));
}

fn what_follows_a_syntax_error_is_known() {
    let text = "\
#m = affine_map<(d0) ->
func.func @f(%a: i32, %b: ) {
  %x = arith.addi %a,
  %y = arith.muli %x, %a : i32
  %z = no.such %y, \"text {
  scf.for %i = %a to {
    call @g(%i, %z) {m = #m} : (i32, i32) -> ()
  }
  cf.br ^next(%y : i32)
^next(%n: ):
  cf.cond_br %n, ^next, ^ghost
}
}
func.func @g(%a: i32, %x: f32) {
  call @g(%a, %x) : (i32, f32) -> ()
";
    let mut client = Client::new();
    assert_eq!(places(&client.open(URI, text)).len(), 1);
    assert_eq!(client.definition(6, 26), "0:0-0:2");
    assert_eq!(
        client.references(1, 14),
        ["1:13-1:15", "2:18-2:20", "3:22-3:24", "5:15-5:17"]
    );
    assert_eq!(client.references(3, 19), ["2:2-2:4", "3:18-3:20"]);
    assert_eq!(client.hover(4, 16), "```text\n%y : i32\n```");
    assert_eq!(client.definition(6, 13), "5:10-5:12");
    assert_eq!(client.definition(6, 17), "4:2-4:4");
    assert_eq!(
        client.references(9, 1),
        ["9:0-9:5", "8:8-8:13", "10:17-10:22"]
    );
    assert_eq!(client.definition(10, 14), "9:6-9:8");
    assert_eq!(
        client.references(13, 11),
        ["13:10-13:12", "6:9-6:11", "14:7-14:9"]
    );
    assert_eq!(client.hover(14, 15), "```text\n%x : f32\n```");
    let outline = client.ask("documentSymbol", 0, 0);
    assert_eq!(each(&outline, |it| string(&it["name"])), ["@f", "@g"]);
}

fn positions_count_what_the_editor_counts() {
    // The string has 9 bytes, and 4 units of UTF-16.
    let text = "\u{FEFF}func.func @f(%a: i8 {t.n = \"é€😀\"}, %b: i8) {\r\n\r\
                \tarith.addi %a, %a {n = \"é€😀\"} : i8 arith.addi %b, %c : i8\r\nreturn }";
    for (encodings, mark, extra) in [
        (json!(["utf-16"]), 1, 0),
        (json!(["utf-16", "utf-8"]), 3, 5),
    ] {
        let mut client = Client::spawn(&mut toy_lsp());
        let capabilities = json!({"general": {"positionEncodings": encodings}});
        let answer = client.request("initialize", json!({"capabilities": capabilities}));
        let chosen = &answer["result"]["capabilities"]["positionEncoding"];
        assert_eq!(Some(chosen), encodings.as_array().unwrap().last());
        let name = |line, start: usize| format!("{line}:{start}-{line}:{}", start + 2);
        assert_eq!(places(&client.open(URI, text)), [name(2, 52 + extra)]);
        assert_eq!(client.definition(2, 48 + extra), name(0, 36 + mark + extra));
        assert_eq!(client.definition(2, 47 + extra), "");
        assert_eq!(client.definition(2, 12), name(0, 13 + mark));
        assert_eq!(
            places(&client.edit("\u{FEFF}%é")),
            [format!("0:{mark}-0:{}", mark + 1)]
        );
    }
}
