//! Located errors, and spelling suggestions for them.

use std::fmt::{self, Write};

use toy_decl::abridged;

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
    pub fn with_note(mut self, position: Position, message: impl Into<String>) -> Self {
        self.0.notes.push(Note::new(position, message));
        self
    }

    /// Appends `; did you mean 'x'?` if one of `candidates` is close to `name`.
    pub fn with_suggestion<S: AsRef<str>>(
        mut self,
        name: &str,
        candidates: impl IntoIterator<Item = S>,
    ) -> Self {
        if let Some(best) = did_you_mean(name, candidates) {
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
        /// How many bytes of a long line are shown on each side of the caret.
        const CONTEXT: usize = 200;

        let Some(position) = &self.position else {
            return write!(f, "{severity}: {message}");
        };
        let line = position.source_line();
        let caret = line.floor_char_boundary(position.column() - 1);
        let start = line.floor_char_boundary(caret.saturating_sub(CONTEXT));
        let end = line.floor_char_boundary(caret + CONTEXT);
        writeln!(
            f,
            "{position}: {severity}: {message}\n{}",
            &line[start..end]
        )?;
        for character in line[start..caret].chars() {
            f.write_char(if character == '\t' { '\t' } else { ' ' })?;
        }
        f.write_char('^')
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.render("note", &self.message, f)
    }
}

/// The candidate that `name` is most likely a misspelling of, if any is close enough.
///
/// Case is ignored, and one edit is allowed for every three letters. Ties go to the candidate that
/// sorts first, so the order of `candidates` does not matter.
pub(crate) fn did_you_mean<S: AsRef<str>>(
    name: &str,
    candidates: impl IntoIterator<Item = S>,
) -> Option<S> {
    // The distance takes quadratic time, and nobody types a longer name by hand.
    const LONGEST_NAME: usize = 256;

    if name.len() > LONGEST_NAME {
        return None;
    }
    let allowed = name.len() / 3;
    let lowered = name.to_lowercase();
    candidates
        .into_iter()
        .filter(|c| c.as_ref() != name && c.as_ref().len().abs_diff(name.len()) <= allowed)
        .map(|c| {
            (
                strsim::osa_distance(&lowered, &c.as_ref().to_lowercase()),
                c,
            )
        })
        .filter(|(distance, _)| *distance <= allowed)
        .min_by(|a, b| (a.0, a.1.as_ref()).cmp(&(b.0, b.1.as_ref())))
        .map(|(_, candidate)| candidate)
}
