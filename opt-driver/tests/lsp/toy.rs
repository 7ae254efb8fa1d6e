//! Hover, definitions, references and completion in Toy.

use crate::client::Client;

crate::tests![
    toy_shapes,
    toy_shapes_survive_mistakes,
    toy_navigation,
    toy_completion,
];

const PROGRAM: &str = "\u{FEFF}struct Line { var slope; var offset; } # é😀\r
# Swaps rows and columns.\r
def flip(x) { var y = transpose(x); return y; }\r
def make() { return {[1, 2], 3}; }\r
def main() {\r
  var a = flip([[1, 2, 3]]);\r
  var x = flip(a) + flip([[1], [2], [3]]);\r
  var line = make();\r
  MORE\r
  var last = line.slope * make().offset;\r
}\r
";

fn client() -> Client {
    let mut client = Client::new();
    client.open("file:///a.toy", &PROGRAM.replace("MORE", ""));
    client
}

/// The hover at the last character of the first `place`, with `more` in the program.
fn hover(client: &mut Client, more: &str, place: &str) -> String {
    let text = PROGRAM.replace("MORE", more);
    client.hover_in(&text.replacen(place, &format!("{place}‸"), 1))
}

fn toy_shapes() {
    let mut client = client();
    for (place, expected) in [
        ("var a", "a : tensor<3x1xf64>"),
        ("flip(a", "a : tensor<3x1xf64>"),
        ("flip(x", "x : tensor<1x3xf64>\nx : tensor<3x1xf64>"),
        ("return y", "y : tensor<3x1xf64>\ny : tensor<1x3xf64>"),
        ("var line", "line : Line {tensor<2xf64>, tensor<f64>}"),
        ("line.slope", "slope : tensor<2xf64>"),
        ("= flip", "def flip(x)\n\nSwaps rows and columns."),
        ("struct Line", "struct Line { var slope; var offset; }"),
    ] {
        assert_eq!(hover(&mut client, "", place), expected);
    }
    assert!(hover(&mut client, "", "transpose").starts_with("### `toy.transpose`"));
    let uncalled = "def f(p) { var q = [1, 2]; var r = p + q; }";
    assert_eq!(
        client.hover_in(&uncalled.replace("q;", "q‸;")),
        "q : tensor<2xf64>"
    );
    assert_eq!(
        client.hover_in(&uncalled.replace("r =", "r‸ =")),
        "r : tensor<*xf64>"
    );
}

fn toy_shapes_survive_mistakes() {
    let mut client = client();
    for mistake in [
        "var b = ",
        "print(a",
        "print(line.",
        "var b = a @ é;",
        "var b = ghost; var c = b * b;",
        "var b = a + [1, 2]; var c = flip(b) * b;",
        "if (a) { print(a); }",
        "var a = 1",
    ] {
        assert_eq!(
            hover(&mut client, mistake, "var last"),
            "last : tensor<2xf64>",
            "{mistake}"
        );
    }
    for start in [
        "struct Empty {}",
        "def again() { again(); }",
        "def half(",
        "def open() { print(",
    ] {
        let text = format!("{start}\ndef main() {{ var a‸ = [1]");
        assert_eq!(client.hover_in(&text), "a : tensor<1xf64>", "{start}");
    }
}

fn toy_navigation() {
    let mut client = client();
    client.edit(&PROGRAM.replace("MORE", "Line l = {x, é😀 x +"));
    assert_eq!(client.references(2, 9), ["2:9-2:10", "2:32-2:33"]);
    assert_eq!(
        client.references(6, 6),
        ["6:6-6:7", "8:12-8:13", "8:19-8:20"]
    );
    assert_eq!(
        client.references(5, 11),
        ["2:4-2:8", "5:10-5:14", "6:10-6:14", "6:20-6:24"]
    );
    assert_eq!(client.definition(8, 3), "0:8-0:12");
    assert_eq!(client.definition(9, 19), "0:19-0:24");
    assert_eq!(client.definition(9, 34), "0:30-0:36");
    assert_eq!(client.definition(2, 24), "");
}

fn toy_completion() {
    let mut client = client();
    let with = |more| PROGRAM.replace("MORE", more);
    client.assert_offers(
        &with("var b = ‸"),
        "a x line flip make matmul",
        "b y last slope var Line",
    );
    client.assert_offers(&with("pr‸"), "print a var return Line", "y slope");
    for more in ["print(line.‸", "var b = make().s‸", "Line l = line; (l).‸"] {
        assert_eq!(client.offers(&with(more)), ["offset", "slope"]);
    }
    for more in ["a.‸", "# a‸", "var ‸"] {
        assert_eq!(client.offers(&with(more)), [""; 0]);
    }
    client.assert_offers("‸", "def struct", "print");
}
