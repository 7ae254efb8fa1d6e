//! Diagnostics, in the editor's terms.

use lsp_types::{Diagnostic, DiagnosticRelatedInformation, DiagnosticSeverity, Location, Uri};
use toy_ir::{Context, Severity};

use super::text::Text;

/// A stretch of a document that was given to one of the parsers of `toy_ir` or `toy_frontend`.
#[derive(Clone, Copy)]
pub(crate) struct Parsed<'a> {
    pub(crate) uri: &'a Uri,
    pub(crate) text: &'a Text,
    pub(crate) start: usize,
}

impl Parsed<'_> {
    /// The stretch up to `end`, for the parser.
    pub(crate) fn source(self, end: usize) -> toy_ir::Source {
        toy_ir::Source::new(self.uri.as_str(), &self.text.as_str()[self.start..end])
    }

    /// A diagnostic about some other file is shown at the start of the stretch.
    pub(crate) fn translate(self, context: &Context, found: &toy_ir::Diagnostic) -> Diagnostic {
        let range_of = |found: &toy_ir::Diagnostic| {
            let (file, line, column) = found.location().file_position(context)?;
            let offset = self.text.offset_from(self.start, line, column);
            (file.as_str(context) == Some(self.uri.as_str()))
                .then(|| self.text.range(&self.text.token_at(offset)))
        };
        let range = range_of(found).unwrap_or_else(|| self.text.range(&(self.start..self.start)));
        let notes = found.notes().iter().map(|it| {
            let place = Location::new(self.uri.clone(), range_of(it).unwrap_or(range));
            note(place, it.message())
        });
        let severity = match found.severity() {
            Severity::Error => DiagnosticSeverity::ERROR,
            Severity::Warning => DiagnosticSeverity::WARNING,
            _ => DiagnosticSeverity::INFORMATION,
        };
        Diagnostic {
            severity: Some(severity),
            ..error(range, found.message(), notes.collect())
        }
    }
}

pub(crate) fn error(
    range: lsp_types::Range,
    message: &str,
    notes: Vec<DiagnosticRelatedInformation>,
) -> Diagnostic {
    Diagnostic {
        severity: Some(DiagnosticSeverity::ERROR),
        related_information: Some(notes).filter(|notes| !notes.is_empty()),
        ..Diagnostic::new_simple(range, message.into())
    }
}

pub(crate) fn note(location: Location, message: &str) -> DiagnosticRelatedInformation {
    DiagnosticRelatedInformation {
        location,
        message: message.into(),
    }
}

/// Moves the notes into the message, for an editor that would not show them.
pub(crate) fn inline_notes(diagnostic: &mut Diagnostic) {
    for note in diagnostic.related_information.take().into_iter().flatten() {
        diagnostic.message += &format!("\nnote: {}", note.message);
    }
}
