//! The phases of a conversation, and what must not end one.

use serde_json::{Value, json};

use crate::client::{Client, frame, modern_editor, shown, toy_lsp};

crate::tests![
    phases,
    malformed_messages_get_errors,
    a_lost_edit_leaves_no_stale_answers,
    an_edit_of_a_range_is_applied,
    a_panic_does_not_end_the_server,
    deep_nesting,
    a_burst_of_edits_is_checked_once,
    half_typed_mlir,
    half_typed_toy,
    half_typed_tablegen,
];

const URI: &str = "file:///a.mlir";
const REQUESTS: [&str; 6] = [
    "definition",
    "references",
    "hover",
    "completion",
    "documentSymbol",
    "prepareRename",
];

fn error_code(client: &mut Client, method: &str, params: Value) -> Value {
    client.request(method, params)["error"]["code"].take()
}

fn phases() {
    let mut client = Client::spawn(toy_lsp().arg("--stdio"));
    assert_eq!(error_code(&mut client, "shutdown", Value::Null), -32002);
    let answer = client.request("initialize", json!({"capabilities": {}}));
    assert_eq!(answer["result"]["serverInfo"]["name"], "toy-lsp");
    assert_eq!(error_code(&mut client, "initialize", json!({})), -32600);
    assert_eq!(
        client.request("shutdown", Value::Null).get("result"),
        Some(&Value::Null)
    );
    assert_eq!(
        error_code(&mut client, "textDocument/hover", json!({})),
        -32600
    );
    assert_eq!(client.exit(), Some(0));
    assert_eq!(Client::new().exit(), Some(1));
}

fn malformed_messages_get_errors() {
    let mut client = Client::new();
    for body in ["{\"id\": 1, ", "[]", "{\"id\": 1}"] {
        client.send(&[body]);
        assert_eq!(client.response()["error"]["code"], -32700);
    }
    assert_eq!(
        error_code(&mut client, "textDocument/dance", json!({})),
        -32601
    );
    assert_eq!(
        error_code(&mut client, "textDocument/hover", json!({"position": 1})),
        -32602
    );
    client.notify("textDocument/didOpen", json!(7));
    client.uri = "file:///never-opened.mlir".into();
    let change = client.change("");
    client.send(&[change]);
    assert_eq!(client.ask("hover", 0, 0), Value::Null);
    client.open("untitled:1", "%é = 😀");
    for request in REQUESTS {
        for (line, character) in [(0, 6), (0, u32::MAX as usize), (u32::MAX as usize, 3)] {
            client.ask(request, line, character);
        }
    }
}

fn a_lost_edit_leaves_no_stale_answers() {
    let (mut client, text) = (Client::new(), "%a = arith.constant 1 : i32");
    client.open("file:///other.mlir", text);
    let other = client.at(0, 1);
    client.open(URI, text);
    let change = client.change("TEXT").to_string();
    let (before, after) = change.split_once("TEXT").unwrap();
    let with_text = |text: &[u8]| frame(&[before.as_bytes(), text, after.as_bytes()].concat());
    for lost in [
        with_text(br"half of \ud83d"),
        with_text(b"caf\xE9"),
        with_text(br#"a lone " quote"#),
        frame(change.replace(r#""TEXT""#, "7").as_bytes()),
    ] {
        client.write(&lost);
        let found = loop {
            let message = client.receive();
            if let Some(found) = message["params"].get("diagnostics") {
                break shown(found);
            }
        };
        assert!(found[0].contains("could not be decoded"), "{found:?}");
        for request in REQUESTS.iter().chain(&["formatting", "rename"]) {
            let (method, at) = (format!("textDocument/{request}"), client.at(0, 1));
            assert_eq!(error_code(&mut client, &method, at), -32803);
        }
        assert!(client.request("textDocument/hover", other.clone())["result"].is_object());
        assert_eq!(client.edit(text), json!([]));
        assert_eq!(client.definition(0, 1), "0:0-0:2");
    }

    // After a length that is too short, the rest of the body runs into the next header.
    client.write(format!("Content-Length: 9\r\n\r\n{change}").as_bytes());
    client
        .send(&[json!({"id": "next", "method": "textDocument/hover", "params": client.at(0, 1)})]);
    let codes = [(); 3].map(|()| client.response()["error"]["code"].take());
    assert_eq!(codes, [-32700, -32700, -32803]);
}

fn an_edit_of_a_range_is_applied() {
    let mut client = Client::new();
    client.open(URI, "// é\n%a = arith.constant 1 : i32");
    let mut change = client.change("64");
    change["params"]["contentChanges"][0]["range"] =
        json!({"start": {"line": 1, "character": 25}, "end": {"line": 1, "character": 27}});
    client.send(&[change]);
    assert_eq!(client.hover(1, 1), "```text\n%a : i64\n```");
}

fn a_panic_does_not_end_the_server() {
    let mut client = Client::start(&mut crate::fuse_lsp(), modern_editor());
    let found = shown(&client.open(URI, "fuse.light"));
    assert!(
        found[0].contains("internal error: the fuse was lit"),
        "{found:?}"
    );
    let at = client.at(0, 0);
    assert_eq!(error_code(&mut client, "textDocument/hover", at), -32603);
    assert_eq!(client.edit("module {}"), json!([]));
}

fn deep_nesting() {
    let mut client = Client::new();
    let nest = |depth| "module {".repeat(depth) + &"}".repeat(depth);
    assert_eq!(client.open(URI, &nest(1000)), json!([]));
    assert_eq!(client.ask("documentSymbol", 0, 0), json!([]));
    assert!(shown(&client.edit(&nest(100_000)))[0].contains("limit"));
    for (uri, start) in [
        ("file:///a.toy", "def main() { print("),
        ("file:///a.td", "defvar a = "),
    ] {
        let found = client.open(uri, &(start.to_owned() + &"[".repeat(100_000)));
        assert_eq!(shown(&found).len(), 1);
    }
}

fn a_burst_of_edits_is_checked_once() {
    let mut client = Client::new();
    client.open(URI, "");
    // The first text keeps the server busy while the rest arrive.
    let slow = client.change(&"module {}\n".repeat(50_000));
    let hover = |id| json!({"id": id, "method": "textDocument/hover", "params": client.at(0, 0)});
    let cancel = json!({"method": "$/cancelRequest", "params": {"id": "stale"}});
    let mut burst = vec![slow, hover("slow"), hover("stale"), cancel];
    burst.extend((0..50).map(|_| client.change("?")));
    burst.push(client.change("module {}"));
    client.send(&burst);
    assert_eq!(client.response()["id"], "slow");
    assert_eq!(client.response()["error"]["code"], -32800);
    assert_eq!(client.diagnostics(), json!([]));
    assert!(
        client.notifications.len() < 10,
        "{:?}",
        client.notifications
    );
}

/// Types `text` a character at a time, then cuts pieces out of it, and asks about each state.
fn type_out(uri: &str, text: &str) {
    let (mut client, mut random) = (Client::new(), fastrand::Rng::with_seed(8));
    assert_eq!(client.open(uri, text), json!([]));
    let ends: Vec<_> = text.char_indices().map(|(end, _)| end).collect();
    let mut states: Vec<String> = ends.iter().map(|&end| text[..end].into()).collect();
    states.extend((0..ends.len() / 4).map(|_| {
        let start = random.usize(..ends.len());
        let end = (start + random.usize(1..20)).min(ends.len() - 1);
        [&text[..ends[start]], &text[ends[end]..]].concat()
    }));
    for state in states {
        let found = shown(&client.edit(&state));
        assert!(
            !found.concat().contains("internal error"),
            "{found:?} for {state}"
        );
        for request in REQUESTS {
            let line = random.usize(..=state.lines().count());
            client.ask(request, line, random.usize(..50));
        }
    }
}

fn half_typed_mlir() {
    let text = r#"#m = affine_map<(d0) -> (d0 + 1)> // é
module @"é😀" { memref.global @g : memref<4xf32> = dense<1.0>
func.func @f(%a: index, %c: i1) -> index {
  %m = memref.get_global @g : memref<4xf32>
  %r:2 = scf.for %i = %a to %a step %a iter_args(%x = %a, %y = %c) -> (index, i1) {
    %j = affine.apply #m(%i) {s = @"é😀"::@f}
    scf.yield %j, %y : index, i1
  }
  cf.cond_br %r#1, ^b(%r#0 : index), ^b(%a : index)
^b(%z: index):
  "func.return"(%z) : (index) -> () loc(#l)
} }
#l = loc("f":1:2)
// -----
func.func private @g(!llvm.ptr)
"#;
    type_out(URI, text);
}

fn half_typed_toy() {
    type_out(
        "file:///a.toy",
        include_str!("../../../examples/toy/gram.toy"),
    );
}

fn half_typed_tablegen() {
    let text = r#"class A<int n> { string s = "é" # n; }
foreach i = [1, 2] in def B#i : A<!add(i, 1)>;
include "mlir/Pass/PassBase.td"
def P : Pass<"p">;
"#;
    type_out("file:///a.td", text);
}
