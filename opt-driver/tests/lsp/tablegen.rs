//! Hover, definitions and completion in TableGen.

use std::fs;

use crate::client::{Client, span, string};

crate::tests![
    tablegen_navigation,
    tablegen_completion,
    definitions_in_other_files,
    definitions_in_the_library,
];

const TEXT: &str = "\u{FEFF}class Base { int size = 1; } // é\r
// Something with corners.\r
class Shape<int sides, int turned = 0> : Base { string name = \"😀\"; int area = sides; }\r
def Square : Shape<4> { let size = area; }\r
MORE\r
let name = \"x\" in def Other : Shape<sides = Square.size, turned = Square.area>;\r
foreach i = [1, 2] in def N#i : Shape<!foldl(0, [i], all, one, !add(all, one))>;\r
defvar last = Shape<3>.area;\r
";

fn client() -> Client {
    let mut client = Client::new();
    client.open("file:///nowhere/a.td", "");
    client
}

fn tablegen_navigation() {
    let mut client = client();
    for more in [
        "",
        "def Half : Shape<[1, ",
        "class Open { let",
        "def Q { string s = \"é",
        "€ }",
    ] {
        client.edit(&TEXT.replace("MORE", more));
        assert_eq!(client.definition(2, 42), "0:7-0:11");
        assert_eq!(client.definition(2, 80), "2:16-2:21");
        assert_eq!(client.definition(3, 36), "2:72-2:76");
        assert_eq!(
            client.references(3, 29),
            ["0:18-0:22", "3:28-3:32", "5:51-5:55"]
        );
        assert_eq!(client.definition(5, 5), "2:55-2:59", "{more}");
        assert_eq!(client.definition(5, 37), "2:16-2:21");
        assert_eq!(client.definition(5, 67), "3:4-3:10");
        assert_eq!(client.definition(6, 49), "6:8-6:9");
        assert_eq!(client.definition(6, 74), "6:58-6:61");
        assert_eq!(client.definition(7, 24), "2:72-2:76");
    }
    for (more, expected) in [
        (
            "def A : Sha‸pe<",
            "class Shape<int sides, int turned = 0> : Base\n\nSomething with corners.",
        ),
        ("defvar a = Square‸", "def Square : Shape<4>"),
        ("def A : Base { let si‸ze", "int size = 1"),
        ("def A { dag d = (Square $Squ‸are); }", ""),
        ("// Square‸", ""),
        (
            "foreach n = [4] in def Gon#n : Shape<n>; defvar a = Gon4‸;",
            "def Gon#n : Shape<n>",
        ),
        (
            "multiclass M { def b : Base; } defm A : M; defvar a = Ab‸;",
            "def b : Base",
        ),
    ] {
        assert_eq!(client.hover_in(&TEXT.replace("MORE", more)), expected);
    }
}

fn tablegen_completion() {
    let mut client = client();
    let with = |more| TEXT.replace("MORE", more);
    assert_eq!(client.offers(&with("def A : ‸")), ["Base", "Shape"]);
    assert_eq!(
        client.offers(&with("def A : Shape<1> { let ‸")),
        ["area", "name", "size"]
    );
    assert_eq!(client.offers(&with("def A : Base {\n let s‸\n}")), ["size"]);
    assert_eq!(
        client.offers(&with("defvar a = Square.‸")),
        ["area", "name", "size"]
    );
    assert_eq!(
        client.offers(&with("class A<Base b> { int n = b.‸")),
        ["size"]
    );
    client.assert_offers(
        &with("class A<int n> : Base { int m = ‸"),
        "n size Square Shape",
        "sides Other",
    );
    client.assert_offers(&with("def A { ‸"), "let int Base", "Square");
    client.assert_offers(&with("‸"), "def class", "Square");
    assert_eq!(client.offers(&with("defvar a = \"S‸\";")), [""; 0]);
}

fn definitions_in_other_files() {
    let scratch = tempfile::tempdir().unwrap();
    let write = |name, text| fs::write(scratch.path().join(name), text).unwrap();
    write("far.td", "\u{FEFF}\r\n/* 😀 */ class Far;\r\ndef Broken :");
    write("whole.td", "class Before;\ninclude \"piece.td\"");
    write("piece.td", "");
    let folder = format!("file://{}", scratch.path().display());
    let mut client = Client::new();
    client.open(
        &format!("{folder}/piece.td"),
        "include \"absent.td\"\ninclude \"far.td\"\ndef A : Far, Before;",
    );
    let mut place = |line, character| {
        let found = client.ask("definition", line, character);
        string(&found["uri"]).replace(&folder, "") + " " + &span(&found["range"])
    };
    assert_eq!(place(1, 10), "/far.td 0:0-0:0");
    assert_eq!(place(2, 9), "/far.td 1:15-1:18");
    assert_eq!(place(2, 14), "/whole.td 0:6-0:12");
}

fn definitions_in_the_library() {
    let mut client = client();
    let start = "include \"toy/Dialect.td\"\n";
    client.assert_offers(
        &format!("{start}def A : Toy_Op<\"a\"> {{ let ‸"),
        "summary spelling",
        "I32",
    );
    client.assert_offers(
        &format!("{start}def A {{ dag d = (ins ‸"),
        "I32 Variadic",
        "summary",
    );
    client.edit(&format!("{start}def A : Toy_Op<\"a\", [Pure]>;"));
    let found = [9, 22].map(|character| client.ask("definition", 1, character));
    let path = |uri| percent_decoded(&string(uri));
    for (found, name) in found.iter().zip(["Toy_Op", "Pure"]) {
        let text = fs::read_to_string(path(&found["uri"])).unwrap();
        let number = |part: &str| found["range"]["start"][part].as_u64().unwrap() as usize;
        let (line, character) = (number("line"), number("character"));
        assert!(text.lines().nth(line).unwrap()[character..].starts_with(name));
        // The copy is a file like any other, but has no mistakes of its own.
        assert_eq!(
            client.open(&string(&found["uri"]), &text),
            serde_json::json!([])
        );
        assert!(client.hover(line, character).contains(name));
    }
    client.exit();
    assert!(!fs::exists(path(&found[0]["uri"])).unwrap());
}

fn percent_decoded(uri: &str) -> String {
    uri.trim_start_matches("file://").replace("%20", " ")
}
