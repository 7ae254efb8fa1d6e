//! Located errors, and spelling suggestions for them.

use std::fmt::{self, Write};

use toy_decl::{abridged, closest_name, quoted_line};

use crate::Position;

/// A result whose failure is a located [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A mistake in a `.td` file.
///
/// It displays as `file:line:column: error: message`, the source line and a caret, followed by its
/// notes in the same form. There is no final newline.
#[derive(Clone)]
pub struct Error(Box<Report>);

#[derive(Clone)]
struct Report {
    main: Note,
    notes: Vec<Note>,
}

/// A remark that accompanies an [`Error`], or that a `dump` statement made.
#[derive(Clone, Debug)]
pub struct Note {
    position: Option<Position>,
    message: String,
}

impl Error {
    /// An error at `position`.
    pub fn new(position: Position, message: impl Into<String>) -> Self {
        Self(Box::new(Report {
            main: Note::new(position, message),
            notes: Vec::new(),
        }))
    }

    /// An error that belongs to no line, such as a root file that cannot be read.
    pub fn unlocated(message: impl Into<String>) -> Self {
        let main = Note {
            position: None,
            message: message.into(),
        };
        Self(Box::new(Report {
            main,
            notes: Vec::new(),
        }))
    }

    /// Adds a note that points somewhere else.
    pub(crate) fn with_note(mut self, position: Position, message: impl Into<String>) -> Self {
        self.0.notes.push(Note::new(position, message));
        self
    }

    /// Appends `; did you mean 'x'?` if one of `candidates` is close to `name`.
    pub(crate) fn with_suggestion<S: AsRef<str>>(
        mut self,
        name: &str,
        candidates: impl IntoIterator<Item = S>,
    ) -> Self {
        if let Some(best) = closest_name(name, candidates) {
            self.0.main.message += &format!("; did you mean '{}'?", best.as_ref());
        }
        self
    }

    /// What is wrong, without position or notes.
    pub fn message(&self) -> &str {
        self.0.main.message()
    }

    /// Where it is wrong.
    pub fn position(&self) -> Option<&Position> {
        self.0.main.position()
    }

    /// The notes, in the order they were added.
    pub fn notes(&self) -> &[Note] {
        &self.0.notes
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Report { main, notes } = &*self.0;
        main.render("error", &abridged(&main.message), f)?;
        notes.iter().try_for_each(|note| {
            f.write_char('\n')?;
            note.render("note", &abridged(&note.message), f)
        })
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}

impl Note {
    pub(crate) fn new(position: Position, message: impl Into<String>) -> Self {
        Self {
            position: Some(position),
            message: message.into(),
        }
    }

    /// What the note says.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// Where the note points.
    pub fn position(&self) -> Option<&Position> {
        self.position.as_ref()
    }

    fn render(&self, severity: &str, message: &str, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(position) = &self.position else {
            return write!(f, "{severity}: {message}");
        };
        let quote = quoted_line(position.source_line().as_bytes(), position.column() - 1);
        write!(f, "{position}: {severity}: {message}\n{quote}^")
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.render("note", &self.message, f)
    }
}
