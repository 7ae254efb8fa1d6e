//! What the library tells about positions and files, and inputs that a `.td` test cannot hold.

use toy_tblgen::{Options, Origin, Records, Result};

const LIBRARY: &[(&str, &str)] = &[(
    "lib/Base.td",
    "class Positive<int n> { string text = ?; assert !gt(n, 0), \"not positive\"; }\ndef One : Positive<1>;",
)];

fn load(text: impl AsRef<[u8]>) -> Result<Records> {
    Records::load_text("in.td", text, &Options::new().with_embedded(LIBRARY))
}

fn failure(text: impl AsRef<[u8]>) -> String {
    load(text).unwrap_err().to_string()
}

#[test]
fn fields_and_literals_know_their_positions() {
    let records =
        load("include \"lib/Base.td\"\ndef X : Positive<2> {\n  let text = \"a\\nb\" \"cd\";\n}")
            .unwrap();
    let field = records.def("X").unwrap().field("text").unwrap();
    assert_eq!(field.position().to_string(), "in.td:3:7");
    let columns = [0, 2, 4].map(|offset| field.value().text_position(offset).unwrap().column());
    assert_eq!(columns, [15, 18, 23]);
}

#[test]
fn an_embedded_file_is_read_once() {
    let records =
        load("include \"lib/Base.td\"\ninclude \"lib/Base.td\"\ndef X : Positive<2>;").unwrap();
    let origins: Vec<_> = records
        .defs_of("Positive")
        .map(|def| def.origin())
        .collect();
    assert_eq!(origins, [Origin::Embedded, Origin::Root]);
    assert_eq!(records.files().count(), 2);
}

#[test]
fn an_error_in_an_embedded_file_points_at_its_use() {
    let error = load("include \"lib/Base.td\"\ndef X : Positive<0>;").unwrap_err();
    assert!(error.to_string().starts_with(
        "in.td:2:5: error: assertion failed: not positive\ndef X : Positive<0>;\n    ^\n"
    ));
    assert_eq!(
        error.notes()[0].position().unwrap().file().name(),
        "lib/Base.td"
    );
}

#[test]
fn files_work_as_editors_save_them() {
    let records =
        load(b"\xEF\xBB\xBF// gr\xF6\xDFe\r\ndef X {\r\n\tcode c = [{a\r\nb}];\r\n}").unwrap();
    assert_eq!(
        records.def("X").unwrap().get("c").unwrap().as_str(),
        Some("a\nb")
    );
    assert!(failure(b"\xFF\xFEd\0e\0f\0").contains("UTF-16"));
    assert!(failure("def\u{A0}X;").starts_with("in.td:1:4: error: unexpected no-break space"));
}

#[test]
fn nesting_works_up_to_the_limit_and_is_refused_past_it() {
    let shapes: [fn(usize) -> String; 5] = [
        |n| {
            format!(
                "def X {{ int v = {}1{}; }}",
                "!add(1, ".repeat(n),
                ")".repeat(n)
            )
        },
        |n| {
            format!(
                "def o; def X {{ dag v = {}{}; }}",
                "(o ".repeat(n),
                ")".repeat(n)
            )
        },
        |n| format!("{}def X;", "if 1 then ".repeat(n)),
        |n| {
            format!(
                "class C<string s> {{ string v = s{}; }} def X : C<\"a\">;",
                " # s".repeat(n)
            )
        },
        |n| format!("class R<int n> {{ int v = !if(n, R<!sub(n, 1)>.v, 0); }} def X : R<{n}>;"),
    ];
    for shape in shapes {
        let records = load(shape(990)).unwrap();
        records.write_text(&mut Vec::new()).unwrap();
        records.write_json(&mut Vec::new()).unwrap();
        for record in records.classes().chain(records.defs()) {
            assert!(
                record
                    .fields()
                    .all(|field| !field.value().to_string().is_empty())
            );
        }
        assert!(failure(shape(5000)).contains("deeper than the limit of 1000"));
    }
}

#[test]
fn damaged_files_give_located_errors() {
    let text = r#"class A<bits<2> b = 1, list<int> l = [1]> { int v = !foldl(0, l, s, x, !add(s, x, b{0})); }
        multiclass M<int n> { foreach i = {0...1} in if !lt(i, n) then def _#i : A<n, l = [i][0,]>; }
        let v = 2 in defm X : M<1>; def Y { dag d = (X_0:$x "a\n":$y, [{c}], A<>.v); }"#;
    load(text).unwrap();
    for at in 0..text.len() {
        for damaged in [
            text[..at].to_owned(),
            [&text[..at], &text[at + 1..]].concat(),
        ] {
            if let Err(error) = load(&damaged) {
                assert!(error.to_string().starts_with("in.td:"), "{damaged}");
            }
        }
    }
}
