//! The formatter: a file in the printer's layout, with its own names, aliases and comments.
//!
//! The file is printed without its comments, and that text is read back. An op that then is not the
//! same, or lacks a name or an alias that it had, is copied as it was written instead. Last, each comment
//! goes beside the op, label or brace that it was beside.

mod comments;
mod compare;
mod reading;

use super::ops::print_as_written;
use super::{ParseOptions, parse_source};
use crate::{Context, Diagnostic, Ir, Result, Source};
use reading::Reading;

/// A test that expects a diagnostic need not be valid, and counts the lines to its fault.
const EXPECTATIONS: [&str; 4] = [
    "expected-error",
    "expected-warning",
    "expected-remark",
    "expected-note",
];

/// How a file is formatted.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FormatOptions {
    /// The comment that divides a file into parts which may not be read together: `// -----`.
    pub split_marker: String,
}

impl Default for FormatOptions {
    fn default() -> Self {
        Self {
            split_marker: "// -----".into(),
        }
    }
}

/// The text of `source` in the layout of [`print_op`](super::print_op). It keeps its IR, names,
/// aliases, stated locations, comments, single blank lines and line endings, and an op stays in the
/// generic form if it is in that. A part of the file that expects a diagnostic stays as it is.
///
/// # Errors
///
/// The first fault in the file, which must be valid.
pub fn format_source(
    context: &Context,
    source: &Source,
    options: &FormatOptions,
) -> Result<Vec<u8>> {
    if source.is_bytecode() {
        return Err(error_about(
            context,
            source,
            "bytecode has no layout to format",
        ));
    }
    let text = source.bytes();
    let first_line = text.split_inclusive(|&byte| byte == b'\n').next();
    let newline = if first_line.is_some_and(|line| line.ends_with(b"\r\n")) {
        "\r\n"
    } else {
        "\n"
    };
    let mut end = 0;
    let parts = source.split_at(
        text.split_inclusive(|&byte| byte == b'\n')
            .filter_map(|line| {
                end += line.len();
                (line.trim_ascii() == options.split_marker.as_bytes()).then_some(end..end)
            }),
    );
    // The markers may be mere comments, with names and aliases in use across them.
    if parts.len() > 1
        && !has_expectations(source)
        && let Ok(whole) = format_part(context, source, newline)
    {
        return Ok(whole);
    }
    let formatted = parts.iter().map(|part| {
        if has_expectations(part) {
            Ok(part.bytes().to_vec())
        } else {
            format_part(context, part, newline)
        }
    });
    Ok(formatted.collect::<Result<Vec<_>>>()?.concat())
}

fn has_expectations(source: &Source) -> bool {
    EXPECTATIONS
        .iter()
        .any(|word| memchr::memmem::find(source.bytes(), word.as_bytes()).is_some())
}

fn format_part(context: &Context, source: &Source, newline: &str) -> Result<Vec<u8>> {
    let mut ir = Ir::new(context);
    let mut input = Reading::new(&mut ir, source)
        .and_then(|input| crate::verify(&ir, input.root).map(|()| input))
        .map_err(|error| fault_in(context, source).unwrap_or(error))?;
    loop {
        let printed = Source::new("", print_as_written(&ir, input.root, &input.written));
        let unreadable = |error: Diagnostic| {
            let message = format!(
                "cannot format the file, since it would not read back: {}",
                error.message()
            );
            error_about(context, source, &message)
        };
        let mut output = Reading::new(&mut ir, &printed).map_err(unreadable)?;
        let comparison = compare::compare(&ir, &input, &output);
        if comparison.changed.is_empty() {
            for part in input
                .copied
                .iter()
                .filter_map(|part| comparison.counterparts.get(part))
            {
                output.copy(*part);
            }
            return Ok(comments::weave(
                &input,
                &output,
                &comparison.counterparts,
                source.first_line() == 1,
                newline,
            ));
        }
        if !comparison
            .changed
            .into_iter()
            .fold(false, |any, part| input.copy(part) | any)
        {
            return Err(error_about(
                context,
                source,
                "cannot format the file without changing its IR",
            ));
        }
    }
}

/// Why `source` is not valid, with the file's true name in the locations.
fn fault_in(context: &Context, source: &Source) -> Option<Diagnostic> {
    let mut ir = Ir::new(context);
    let root = parse_source(&mut ir, source, &ParseOptions::default());
    root.and_then(|root| crate::verify(&ir, root)).err()
}

fn error_about(context: &Context, source: &Source, message: &str) -> Diagnostic {
    let file = crate::Attr::string(context, source.name());
    Diagnostic::error(crate::Location::file(file, source.first_line(), 1), message).within(context)
}
