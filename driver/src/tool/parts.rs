//! `--split-input-file` and `--verify-diagnostics`: the parts of a test's input, and the verdict on each.

use toy_ir::{Attr, Context, Diagnostic, Location, Severity, Source};

use super::expectations::{Expectations, Strictness};
use super::{Failure, Input, Outcome};

pub(crate) const SPLIT_MARKER: &str = "// -----";

#[derive(clap::Args)]
pub struct PartFlags {
    /// Treat each part between '// -----' lines as a file of its own
    #[arg(help_heading = "Testing", long, value_name = "MARKER")]
    #[arg(num_args = 0..=1, require_equals = true, default_missing_value = SPLIT_MARKER)]
    pub(crate) split_input_file: Option<String>,
    /// Hold diagnostics to the 'expected-error {{text}}' comments
    #[arg(
        help_heading = "Testing",
        long,
        value_name = "WHICH",
        hide_possible_values = true
    )]
    #[arg(num_args = 0..=1, require_equals = true, default_missing_value = "all")]
    verify_diagnostics: Option<Strictness>,
}

impl PartFlags {
    /// The parts of the input. Unless it is to be split, that is the whole of it.
    pub fn split(&self, input: &Input, context: &Context) -> Vec<Source> {
        let marker = self.split_input_file.as_deref().unwrap_or_default();
        warn_of_near_misses(input, context, marker.as_bytes());
        input.source.split(marker)
    }

    /// Does the `work` on a part, and shows or checks the diagnostics that it tells of. A failure that
    /// was expected gives `None`.
    pub fn judge<T>(
        &self,
        input: &Input,
        context: &Context,
        part: &Source,
        work: impl FnOnce(&mut dyn FnMut(Diagnostic)) -> Outcome<T>,
    ) -> Outcome<Option<T>> {
        let show = &mut |diagnostic: Diagnostic| _ = input.report(context, &diagnostic);
        let Some(strictness) = self.verify_diagnostics else {
            return work(show).map(Some);
        };
        let mut expectations = Expectations::read(context, part, strictness);
        let result = work(&mut |found| {
            input.note(context, &found);
            expectations.meet(context, &found);
        });
        let faults = expectations.into_faults();
        if faults.is_empty() {
            return Ok(result.ok());
        }
        faults.into_iter().for_each(show);
        Err(Failure)
    }
}

/// A marker that lacks its last character or two was probably meant to be one.
fn warn_of_near_misses(input: &Input, context: &Context, marker: &[u8]) {
    let Some(stem @ [_, ..]) = marker.len().checked_sub(2).map(|length| &marker[..length]) else {
        return;
    };
    let file = Attr::string(context, input.source.name());
    for (text, line) in input.source.bytes().split(|&byte| byte == b'\n').zip(1..) {
        let text = text.trim_ascii();
        if text.starts_with(stem) && marker.starts_with(text) && text != marker {
            let message = "near miss with file split marker";
            let warning =
                Diagnostic::new(Severity::Warning, Location::file(file, line, 1), message);
            input.report(context, &warning);
        }
    }
}
