//! Diagnostics as text: the position, the message, the source line and a caret.

use std::fmt::Write;
use std::sync::OnceLock;

use rustc_hash::{FxHashMap, FxHashSet};
use toy_decl::{abridged, quoted_line};

use super::Source;
use crate::{Attr, Context, Diagnostic, Location, LocationKind, Severity};

/// How many callers of a call-site location are shown.
const CALL_STACK_LIMIT: usize = 10;

/// The files that diagnostics may quote.
///
/// ```
/// use toy_ir::text::{ParseOptions, parse_source};
/// use toy_ir::{Context, Ir, Source, Sources};
///
/// let mut ir = Ir::new(&Context::new());
/// let source = Source::new("bad.mlir", "module { 42 }");
/// let error = parse_source(&mut ir, &source, &ParseOptions::default()).unwrap_err();
/// let report = Sources::from(&source).render(&ir, &error, false);
/// assert!(report.starts_with("bad.mlir:1:"));
/// assert!(report.contains("module { 42 }"));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Sources {
    files: FxHashMap<String, File>,
}

#[derive(Clone, Debug)]
struct File {
    source: Source,
    line_starts: OnceLock<Vec<usize>>,
}

impl Sources {
    /// No files.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds the whole file that `source` is a part of, in place of any other of its name.
    pub fn add(&mut self, source: &Source) {
        let file = File {
            source: source.clone(),
            line_starts: OnceLock::new(),
        };
        self.files.insert(source.name().to_owned(), file);
    }

    /// The diagnostic and its notes as `mlir-opt` shows them, with terminal colours if `colour`.
    pub fn render(&self, context: &Context, diagnostic: &Diagnostic, colour: bool) -> String {
        let mut report = Report {
            sources: self,
            context,
            colour,
            text: String::new(),
            quoted: None,
        };
        let mut location = diagnostic.location();
        report.entry(location, diagnostic.severity(), diagnostic.message());
        for _ in 0..CALL_STACK_LIMIT {
            let Some(caller) = location.caller(context) else {
                break;
            };
            if caller.file_position(context).is_some() {
                report.entry(caller, Severity::Note, "called from");
            }
            location = caller;
        }
        for note in diagnostic.notes() {
            report.entry(note.location(), note.severity(), note.message());
        }
        report.text
    }

    fn line(&self, name: &str, line: u32) -> Option<&[u8]> {
        let file = self.files.get(name).filter(|it| !it.source.is_bytecode())?;
        let bytes = &file.source.file[..];
        let starts = file.line_starts.get_or_init(|| {
            let later = memchr::memchr_iter(b'\n', bytes).map(|end| end + 1);
            std::iter::once(0).chain(later).collect()
        });
        let start = *starts.get(line.checked_sub(1)? as usize)?;
        let end = starts
            .get(line as usize)
            .map_or(bytes.len(), |next| next - 1);
        let text = &bytes[start..end];
        Some(text.strip_suffix(b"\r").unwrap_or(text))
    }
}

impl From<&Source> for Sources {
    fn from(source: &Source) -> Self {
        let mut sources = Self::new();
        sources.add(source);
        sources
    }
}

impl Location {
    /// The file's name, the line and the column at which a diagnostic about this location is shown.
    pub fn file_position(self, context: &Context) -> Option<(Attr, u32, u32)> {
        self.find(context, |kind| match *kind {
            LocationKind::File { file, line, column }
            | LocationKind::Range {
                file, line, column, ..
            } => Some((file, line, column)),
            _ => None,
        })
    }

    fn caller(self, context: &Context) -> Option<Self> {
        self.find(context, |kind| match *kind {
            LocationKind::CallSite { caller, .. } => Some(caller),
            _ => None,
        })
    }

    /// The first answer of `select` for this location and those in it, callers aside.
    pub(crate) fn find<T>(
        self,
        context: &Context,
        select: impl Fn(&LocationKind) -> Option<T>,
    ) -> Option<T> {
        let mut pending = vec![self];
        let mut seen = FxHashSet::default();
        while let Some(location) = pending.pop() {
            let kind = location.kind(context);
            if let Some(found) = select(&kind) {
                return Some(found);
            }
            match kind {
                _ if !seen.insert(location) => {}
                LocationKind::Name { child, .. } => pending.push(child),
                LocationKind::CallSite { callee, .. } => pending.push(callee),
                LocationKind::Fused { locations, .. } => pending.extend(locations.iter().rev()),
                _ => {}
            }
        }
        None
    }
}

struct Report<'a> {
    sources: &'a Sources,
    context: &'a Context,
    colour: bool,
    text: String,
    /// The location of the last entry, whose line is not quoted twice in a row.
    quoted: Option<Location>,
}

impl Report<'_> {
    fn entry(&mut self, location: Location, severity: Severity, message: &str) {
        let context = self.context;
        let position = location.file_position(context).map(|(file, line, column)| {
            let name = String::from_utf8_lossy(file.as_bytes(context).unwrap_or_default());
            (name, line, column)
        });
        let (place, detail) = match &position {
            Some((name, line, column)) => (format!("{name}:{line}:{column}: "), String::new()),
            None if location == Location::UNKNOWN => ("<unknown>:0: ".into(), String::new()),
            None => (
                "<unknown>:0: ".into(),
                format!("{}: ", location.display(context)),
            ),
        };
        let style = match severity {
            Severity::Error => "1;31",
            Severity::Warning => "1;35",
            Severity::Remark => "1;34",
            Severity::Note => "1;36",
        };
        self.styled("1", &abridged(&place));
        self.styled(style, &format!("{severity}: "));
        self.styled("1", &abridged(&(detail + message)));
        self.text.push('\n');
        if self.quoted.replace(location) != Some(location)
            && let Some((name, line, column)) = position
            && let Some(line) = self.sources.line(&name, line)
        {
            self.text += &quoted_line(line, column.saturating_sub(1) as usize);
            self.styled("1;32", "^");
            self.text.push('\n');
        }
    }

    fn styled(&mut self, style: &str, text: &str) {
        if self.colour {
            _ = write!(self.text, "\x1b[{style}m{text}\x1b[0m");
        } else {
            self.text.push_str(text);
        }
    }
}
