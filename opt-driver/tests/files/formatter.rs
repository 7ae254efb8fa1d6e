//! The formatter and `--keep-names` change how a file looks, and nothing else.

use toy_ir::Source;
use toy_ir::text::{FormatOptions, ParseOptions, format_source};

use crate::{context, parse, read, text, valid_sources};

pub(crate) fn keeps_ir_and_comments() {
    let context = context();
    let string_or_comment =
        regex::bytes::Regex::new(r#"(?-u)"(?:[^"\\\n]|\\.)*"|//[^\n]*"#).unwrap();
    let comments = |source: &Source| -> Vec<Vec<u8>> {
        let found = string_or_comment
            .find_iter(source.bytes())
            .map(|it| it.as_bytes());
        found
            .filter(|it| it.starts_with(b"//"))
            .map(|it| it.trim_ascii_end().to_vec())
            .collect()
    };
    for source in valid_sources(&context) {
        let name = source.name();
        let format =
            |source: &Source| match format_source(&context, source, &FormatOptions::default()) {
                Ok(formatted) => Source::new(name, formatted),
                Err(error) => panic!("{name}: {error}"),
            };
        let source = Source::new(name, source.bytes());
        let formatted = format(&source);
        let ir = |source| text(&parse(&context, source).unwrap(), false);
        assert_eq!(ir(&formatted), ir(&source), "{name}");
        assert_eq!(comments(&formatted), comments(&source), "{name}");
        assert!(format(&formatted).bytes() == formatted.bytes(), "{name}");
    }
}

pub(crate) fn kept_names_read_back() {
    let (context, mut options) = (context(), ParseOptions::default());
    options.keep_names = true;
    for source in valid_sources(&context) {
        let named = text(&read(&context, &source, &options).unwrap(), false);
        let ir = |source| {
            text(
                &parse(&context, source).unwrap_or_else(|error| panic!("{error}\n{named}")),
                false,
            )
        };
        assert_eq!(
            ir(&Source::new("named", named.as_str())),
            ir(&source),
            "{}",
            source.name()
        );
    }
}
