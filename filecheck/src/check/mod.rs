//! FileCheck: reads directives from one text and looks for their patterns in another.

mod directive;
mod matcher;
mod numeric;
mod pattern;
mod report;
mod variables;

use std::fmt;

use crate::source::Source;
use directive::Step;
pub(crate) use report::{Dump, DumpFilter};
use variables::Values;

/// What FileCheck's flags of the same names select.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// The prefixes of directives; `CHECK` if empty.
    pub check_prefixes: Vec<String>,
    /// The prefixes that turn the rest of a line into a comment; `COM` and `RUN` if empty.
    pub comment_prefixes: Vec<String>,
    /// Variables, each as it follows `-D`: `NAME=text` or `#%x,NAME=expression`.
    pub definitions: Vec<String>,
    /// Patterns that may appear only where a positive directive matches them.
    pub implicit_check_not: Vec<String>,
    /// Positive patterns must cover whole lines.
    pub match_full_lines: bool,
    /// Spaces and tabs must match exactly.
    pub strict_whitespace: bool,
    /// ASCII letters match in either case.
    pub ignore_case: bool,
    /// Each `CHECK-LABEL` forgets the variables whose names do not start with `$`.
    pub enable_var_scope: bool,
    /// An empty input is checked rather than refused.
    pub allow_empty: bool,
    /// A prefix may have no directive, so long as another has one.
    pub allow_unused_prefixes: bool,
    /// The matches of a `CHECK-DAG` group may overlap.
    pub allow_deprecated_dag_overlap: bool,
}

/// Why a check did not pass. It displays as diagnostics with their source lines.
#[derive(Clone, Debug)]
pub struct Error {
    message: String,
    is_mismatch: bool,
}

impl Error {
    /// Whether the input failed well-formed checks (exit status 1), as opposed to there being
    /// something wrong with the checks or options, or no input at all (exit status 2).
    pub(crate) fn is_mismatch(&self) -> bool {
        self.is_mismatch
    }

    pub(crate) fn invalid(message: String) -> Self {
        Self {
            message,
            is_mismatch: false,
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.message.trim_end())
    }
}

impl std::error::Error for Error {}

/// A parsed check file, which can be held against any number of inputs.
#[derive(Debug)]
pub struct FileCheck {
    options: Options,
    steps: Vec<Step>,
    predefined: Values,
}

impl FileCheck {
    /// Reads the directives in `text`. Diagnostics call it `name`.
    pub fn parse(name: &str, text: impl AsRef<[u8]>, options: &Options) -> Result<Self, Error> {
        let source = Source::new(name, text.as_ref(), !options.strict_whitespace);
        let (mut declared, predefined) =
            variables::predefine(&options.definitions).map_err(Error::invalid)?;
        let steps = directive::parse(source, options, &mut declared).map_err(Error::invalid)?;
        Ok(Self {
            options: options.clone(),
            steps,
            predefined,
        })
    }

    /// Checks `input`. Diagnostics call it `name`, and show its lines around each failure.
    pub fn check(&self, name: &str, input: impl AsRef<[u8]>) -> Result<(), Error> {
        self.check_and_dump(name, input.as_ref(), &Dump::default())
            .map(drop)
    }

    /// On success, returns whatever `dump` asks to see even then.
    pub(crate) fn check_and_dump(
        &self,
        name: &str,
        input: &[u8],
        dump: &Dump,
    ) -> Result<String, Error> {
        if input.is_empty() && !self.options.allow_empty {
            return Err(Error::invalid(format!(
                "FileCheck error: '{name}' is empty."
            )));
        }
        let input = Source::new(name, input, !self.options.strict_whitespace);
        let report = matcher::run(self, &input);
        let message = report.render(dump);
        if report.failed() {
            Err(Error {
                message,
                is_mismatch: true,
            })
        } else {
            Ok(message)
        }
    }
}
