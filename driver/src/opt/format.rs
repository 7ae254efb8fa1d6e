//! `--format` and `--check`.

use std::path::Path;

use toy_ir::text::{FormatOptions, format_source};
use toy_ir::{Attr, Context, Diagnostic, Location};
use toy_rewrite::Pipeline;

use super::options::Options;
use crate::tool::{Input, Language, Outcome, Output, fail};

/// A file that fails does not stop the others.
pub(super) fn run(options: &Options, context: &mut Context, pipeline: &Pipeline) -> Outcome {
    if !pipeline.is_empty() {
        return Err(fail(
            "--format keeps the IR as it is, so it runs no passes; see --keep-names",
        ));
    }
    context.allow_unregistered(true);
    let mut verdict = format_file(options, context, &options.input);
    for path in &options.more {
        verdict = verdict.and(format_file(options, context, path));
    }
    verdict
}

fn format_file(options: &Options, context: &Context, path: &Path) -> Outcome {
    let (input, mut how) = (Input::read(path)?, FormatOptions::default());
    how.split_marker = options
        .parts
        .split_input_file
        .clone()
        .unwrap_or(how.split_marker);
    let formatted = format_source(context, &input.source, &how);
    let formatted = input.check(
        context,
        formatted.map_err(|error| input.with_language_hint(error, Language::Mlir)),
    )?;
    let is_tidy = formatted == input.source.bytes();
    match &options.output {
        None if options.check && !is_tidy => {
            Err(input.report(context, &first_change(context, &input, &formatted)))
        }
        None if options.check || is_tidy && path != Path::new("-") => Ok(()),
        output => Output::write_all(output.as_deref().unwrap_or(path), formatted),
    }
}

fn first_change(context: &Context, input: &Input, formatted: &[u8]) -> Diagnostic {
    let original = input.source.bytes();
    let same = original
        .iter()
        .zip(formatted)
        .take_while(|(old, new)| old == new)
        .count();
    let is_newline = |&byte: &u8| byte == b'\n';
    let start = original[..same]
        .iter()
        .rposition(is_newline)
        .map_or(0, |end| end + 1);
    let line = original[..start]
        .iter()
        .filter(|byte| is_newline(byte))
        .count()
        + 1;
    let file = Attr::string(context, input.source.name());
    let location = Location::file(file, line as u32, (same - start + 1) as u32);
    let wanted = formatted[start..]
        .split(is_newline)
        .next()
        .unwrap_or_default();
    let wanted = String::from_utf8_lossy(wanted.trim_ascii_end());
    Diagnostic::error(location, "the file is not formatted")
        .with_note(location, format_args!("--format would write '{wanted}'"))
}
