//! Located messages. A failure carries its message with it; [`crate::Sources`] renders it.

use std::fmt::{self, Display};

use toy_decl::closest_name;

use crate::{Context, Location, Missing, Sources};

/// A result whose error is a [`Diagnostic`].
pub type Result<T = (), E = Diagnostic> = std::result::Result<T, E>;

/// An error, a warning or a remark, with its notes.
///
/// It displays as `file:line:column: error: message`, followed by its notes. The file's name lives in a
/// context, which the parser, the verifier, [`Op::error`](crate::Op::error) and the pass manager attach.
/// [`Sources::render`] also quotes the source.
#[derive(Clone)]
#[must_use]
pub struct Diagnostic(Box<Contents>);

#[derive(Clone)]
struct Contents {
    context: Option<Context>,
    severity: Severity,
    location: Location,
    message: String,
    notes: Vec<Diagnostic>,
    is_hint: bool,
    missing: Option<Missing>,
}

/// How grave a diagnostic is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    /// The job failed.
    Error,
    /// The job goes on, but something is probably wrong.
    Warning,
    /// Information about the job.
    Remark,
    /// More about another diagnostic.
    Note,
}

impl Diagnostic {
    /// A diagnostic with no notes.
    #[cold]
    pub fn new(severity: Severity, location: Location, message: impl Display) -> Self {
        let message = message.to_string();
        Self(Box::new(Contents {
            context: None,
            severity,
            location,
            message,
            notes: Vec::new(),
            is_hint: false,
            missing: None,
        }))
    }

    /// An error with no notes.
    pub fn error(location: Location, message: impl Display) -> Self {
        Self::new(Severity::Error, location, message)
    }

    /// Attaches the context of its locations, so that it displays with them.
    pub fn within(mut self, context: &Context) -> Self {
        self.0.context.get_or_insert_with(|| context.clone());
        self
    }

    /// Adds a note.
    pub fn with_note(mut self, location: Location, message: impl Display) -> Self {
        self.0
            .notes
            .push(Self::new(Severity::Note, location, message));
        self
    }

    /// Adds a hint: a note that only helps the reader, and that `--verify-diagnostics` does not ask
    /// a test to expect. Advice that MLIR does not give is a hint, so that its tests pass unchanged.
    pub fn with_hint(mut self, location: Location, message: impl Display) -> Self {
        let mut note = Self::new(Severity::Note, location, message);
        note.0.is_hint = true;
        self.0.notes.push(note);
        self
    }

    /// Adds a hint that names the candidate closest to the mistyped `name`, if one is close.
    pub fn with_suggestion<'a>(
        self,
        name: &str,
        candidates: impl IntoIterator<Item = &'a str>,
    ) -> Self {
        let location = self.location();
        match closest_name(name, candidates) {
            Some(closest) => self.with_hint(location, format_args!("did you mean '{closest}'?")),
            None => self,
        }
    }

    /// Says that the cause is something that the tool lacks, with a hint if MLIR has it.
    pub(crate) fn with_missing(mut self, missing: Missing) -> Self {
        if let Some(note) = missing.note() {
            let location = self.location();
            self = self.with_hint(location, note);
        }
        self.0.missing = Some(missing);
        self
    }

    #[doc(hidden)]
    pub fn missing(&self) -> Option<&Missing> {
        self.0.missing.as_ref()
    }

    /// Puts `prefix` before the message.
    pub fn with_prefix(mut self, prefix: impl Display) -> Self {
        self.0.message.insert_str(0, &prefix.to_string());
        self
    }

    /// How grave it is.
    pub fn severity(&self) -> Severity {
        self.0.severity
    }

    /// What it is about.
    pub fn location(&self) -> Location {
        self.0.location
    }

    /// What it says.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// Whether it is a note from [`Diagnostic::with_hint`].
    pub fn is_hint(&self) -> bool {
        self.0.is_hint
    }

    /// Its notes, in order.
    pub fn notes(&self) -> &[Diagnostic] {
        &self.0.notes
    }
}

impl Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0.context {
            Some(context) => f.write_str(Sources::new().render(context, self, false).trim_end()),
            None => write!(f, "{}: {}", self.severity(), self.message()),
        }
    }
}

/// As it displays, since this is what `unwrap` and a `main` that fails show.
impl fmt::Debug for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}

impl std::error::Error for Diagnostic {}

impl Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Error => "error",
            Self::Warning => "warning",
            Self::Remark => "remark",
            Self::Note => "note",
        })
    }
}
