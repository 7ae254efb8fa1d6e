//! Completion of values and types, and renaming, in MLIR.

use crate::client::{Client, each, span, string};

crate::tests![
    values_in_scope_are_offered,
    types_are_offered,
    other_names_are_offered,
    a_long_list_is_narrowed,
    names_are_renamed,
    a_bad_new_name_is_refused,
];

fn client() -> Client {
    let mut client = Client::new();
    client.open("file:///a.mlir", "");
    client
}

fn values_in_scope_are_offered() {
    let text = "\
%outside = arith.constant 1 : i32
func.func @other(%foreign: i32) { return }
func.func @f(%a: i32, %n: index) {
  %r:2 = arith.addui_extended %a, %a : i32, i1
  %loop = scf.for %i = %n to %n step %n iter_args(%x = %a) -> i32 {
    %inner = arith.addi %a, INNER
    scf.yield %x : i32
  }
  %own = arith.addi OUTER
  %later = arith.constant 1 : i32
";
    let at = |here: &str, typed: &str, other: &str| text.replace(here, typed).replace(other, "%a");
    let mut client = client();
    assert_eq!(
        client.offers(&at("INNER", "%‸", "OUTER")),
        ["%a", "%i", "%n", "%r#0", "%r#1", "%x"]
    );
    assert_eq!(
        client.offers(&at("OUTER", "%l‸", "INNER")),
        ["%a", "%loop", "%n", "%r#0", "%r#1"]
    );
    let first = &client.ask("completion", 8, 22)[0];
    assert_eq!(first["detail"], "i32");
    assert_eq!(span(&first["textEdit"]["range"]), "8:20-8:22");
    assert!(client.offers(&at("OUTER", "%a // %‸", "INNER")).is_empty());
    assert_eq!(
        client.offers("func.func @f(%a: i32) {\n  return %‸"),
        ["%a"]
    );
}

fn types_are_offered() {
    let mut client = client();
    let start = "!mine = i7\nfunc.func private @g(memref<4xf32>)\nfunc.func @f(%a: i32) {\n";
    for line in [
        "%b = arith.addi %a, %a : ‸",
        "%b = arith.extsi %a : i32 to i‸",
        "call @g(%a) : (i32, ‸",
        "call @g(%a) : (i32) -> te‸",
        "%t = tensor.empty() : tensor<4x?xf‸",
    ] {
        let wanted = "i32 f32 index tensor !mine !llvm.ptr memref<4xf32>";
        client.assert_offers(&format!("{start}{line}"), wanted, "arith.addi %a");
    }
    assert_eq!(
        span(&client.ask("completion", 3, 34)[0]["textEdit"]["range"]),
        "3:33-3:34"
    );
    client.assert_offers(
        &format!("{start}%p = llvm.mlir.zero : !ll‸"),
        "!llvm.ptr !mine",
        "i32",
    );
    assert!(
        client
            .offers(&format!("{start}%b = arith.addi %a, ‸"))
            .is_empty()
    );
}

fn other_names_are_offered() {
    let text = "#one = 1\nfunc.func @f() {\n  HERE\n^end:\n  return\n}\nfunc.func private @g()";
    let mut client = client();
    assert_eq!(client.offers(&text.replace("HERE", "cf.br ^‸")), ["^end"]);
    assert_eq!(
        client.offers(&text.replace("HERE", "call @‸")),
        ["@f", "@g"]
    );
    client.assert_offers(
        &text.replace("HERE", "return {a = #‸"),
        "#one #arith.fastmath",
        "",
    );
}

fn a_long_list_is_narrowed() {
    let ops: String = (0..5000).map(|it| format!("%v{it} = no.such\n")).collect();
    let offers = client().offers(&format!("{ops}no.such %v499‸"));
    assert_eq!((offers.len(), offers[0].as_str()), (11, "%v499"));
}

/// The text after the name at its `‸` has become `name`, or the reason for a refusal.
fn renamed(client: &mut Client, text: &str, name: &str) -> String {
    let (line, character) = client.point(text);
    let mut request = client.at(line, character);
    request["newName"] = name.into();
    let response = client.request("textDocument/rename", request);
    let Some(edits) = response["result"]["changes"][&client.uri].as_array() else {
        return string(&response["error"]["message"]);
    };
    let text = text.replace('‸', "");
    let mut lines: Vec<Vec<u16>> = text
        .split('\n')
        .map(|it| it.encode_utf16().collect())
        .collect();
    for edit in edits.iter().rev() {
        let number = |end: &str, part: &str| edit["range"][end][part].as_u64().unwrap() as usize;
        let columns = number("start", "character")..number("end", "character");
        lines[number("start", "line")].splice(columns, string(&edit["newText"]).encode_utf16());
    }
    String::from_utf16(&lines.join(&u16::from(b'\n'))).unwrap()
}

fn names_are_renamed() {
    let mut client = client();
    // `N` stands for the name.
    for (text, name) in [
        (
            "\u{FEFF}%‸N:2 = arith.addui_extended %a, %a {s = \"😀 %old\"} : i8, i1\r\n%a = arith.extui %N#1 : i1 to i8",
            "sum",
        ),
        (
            "func.func @f(%‸N: i8) -> i8 { return %N : i8 }\nfunc.func @g(%old: i8, %new: i8) { return }",
            "new",
        ),
        (
            "func.func @f(%N: i8) {\n %b = arith.addi %N,\n oops %‸N\n return %N\n",
            "7",
        ),
        (
            "func.func @f() { cf.br ^‸N\n^N: cf.br ^N }\nfunc.func @g() { cf.br ^old\n^old: return }",
            "loop",
        ),
        (
            "module @m { func.func private @‸N() }\nfunc.func private @old() attributes {a = @m::@N}",
            "\"a b\"",
        ),
        (
            "\"func.func\"() <{sym_name = \"N\", sym_visibility = \"private\", function_type = () -> ()}> ({}) : () -> ()\nfunc.func @g() { call @‸N() : () -> ()\nreturn }",
            "h",
        ),
        (
            "#a = @N\nmodule { func.func private @‸N() attributes {a = #a} }",
            "h",
        ),
        (
            "!‸N = i8\n#old = 1\nfunc.func private @f(tensor<2x!N>)\n// -----\n!old = i8",
            "byte",
        ),
        (
            "func.func private @f() loc(#N)\n#‸N = loc(unknown)",
            "place",
        ),
    ] {
        let expected = text.replace('‸', "").replace('N', name);
        assert_eq!(
            renamed(&mut client, &text.replace('N', "old"), name),
            expected
        );
    }
    assert_eq!(
        renamed(&mut client, "%‸a = arith.constant true", "%b"),
        "%b = arith.constant true"
    );
    assert_eq!(span(&client.ask("prepareRename", 0, 0)), "0:1-0:2");
    assert_eq!(each(&client.ask("prepareRename", 0, 8), span), [""; 0]);
}

fn a_bad_new_name_is_refused() {
    let text = "\
#x = 1
#y = 2
func.func private @g()
func.func @f(%a: i1, %b: i1) {
  scf.if %a { %inner = arith.constant true }
  cf.br ^one
^one:
  cf.br ^two
^two:
  return
}";
    let mut client = client();
    for (old, new, reason) in [
        ("%a", "b", "'%b' is already in use"),
        ("%b", "inner", "'%inner' is already in use"),
        ("%inner", "b", "'%b' is already in use"),
        ("^one", "two", "'^two' is already in use"),
        ("@g", "f", "'@f' is already in use"),
        ("@g", "\"f\"", "'@\"f\"' is already in use"),
        ("#x", "y", "'#y' is already in use"),
        ("%a", "", "'%' is not a valid name"),
        ("%a", "1st", "'%1st' is not a valid name"),
        ("%a", "c\n", "'%c\n' is not a valid name"),
        ("^one", "é", "'^é' is not a valid name"),
        ("@f", "a b", "'@a b' is not a valid name"),
        ("#x", "a.b", "'#a.b' is not a valid name"),
        ("scf.if", "b", "only a value"),
    ] {
        // An error elsewhere hides no clash.
        for start in ["", "oops\n"] {
            let text = start.to_owned() + &text.replacen(old, &format!("‸{old}"), 1);
            let answer = renamed(&mut client, &text, new);
            assert!(answer.starts_with(reason), "{old} to {new}: {answer}");
        }
    }
    let hidden = "// RUN: toy-opt --allow-unregistered-dialect\n\
                  func.func private @‸f() attributes {a = #other.attr<@f>}";
    assert!(renamed(&mut client, hidden, "g").starts_with("'@f' may be used within"));
}
