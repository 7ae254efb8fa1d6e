//! An open file. It is read when something is first asked about its present text, and not before.

use std::cell::OnceCell;
use std::panic::{AssertUnwindSafe, catch_unwind};

use lsp_types::{Diagnostic, TextDocumentContentChangeEvent, Uri};

use super::index::{Index, Reading};
use super::text::Text;
use super::{Workspace, findings, mlir, tablegen, toy, uri};

/// What is said instead of an answer about a text that the editor no longer has.
pub(crate) const STALE: &str = "an edit of this file could not be decoded, perhaps for text that is \
    not valid Unicode; the server knows nothing of the file until the next edit";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Language {
    Mlir,
    Toy,
    TableGen,
}

pub(crate) struct Document {
    pub(crate) uri: Uri,
    pub(crate) language: Language,
    pub(crate) version: i32,
    pub(crate) text: Text,
    /// Whether the editor has the diagnostics of the present text.
    pub(crate) is_published: bool,
    /// Whether an edit has been lost, so that the text is not the editor's.
    pub(crate) is_stale: bool,
    /// Unused if the language is MLIR.
    index: OnceCell<Index>,
    /// Empty unless the language is MLIR.
    parts: OnceCell<Vec<mlir::Part>>,
}

impl Language {
    /// The extension decides, since editors differ in their names for languages.
    pub(crate) fn of(uri: &Uri, language_id: &str) -> Self {
        let named = |name: &str| match name {
            "mlir" => Some(Self::Mlir),
            "toy" => Some(Self::Toy),
            "td" | "tablegen" => Some(Self::TableGen),
            _ => None,
        };
        let path = uri::to_path(uri);
        let by_extension = path.extension().and_then(|it| named(it.to_str()?));
        by_extension.or(named(language_id)).unwrap_or(Self::Mlir)
    }
}

impl Document {
    pub(crate) fn new(uri: Uri, language: Language, version: i32, text: Text) -> Self {
        Self {
            uri,
            language,
            version,
            text,
            is_published: false,
            is_stale: false,
            index: OnceCell::new(),
            parts: OnceCell::new(),
        }
    }

    /// Drops what is known, because the text or something that it depends on has changed.
    pub(crate) fn forget(&mut self) {
        self.parts.take();
        self.index.take();
        self.is_published = false;
    }

    pub(crate) fn parts(&self, workspace: &Workspace) -> &[mlir::Part] {
        self.parts.get_or_init(|| match self.language {
            Language::Mlir => mlir::read(workspace, &self.uri, &self.text),
            _ => Vec::new(),
        })
    }

    /// The part of an MLIR file that holds `offset`.
    pub(crate) fn part_at(&self, workspace: &Workspace, offset: usize) -> Option<&mlir::Part> {
        self.parts(workspace).iter().find(|part| offset <= part.end)
    }

    /// What is known of the names around `offset`.
    pub(crate) fn reading_at(&self, workspace: &Workspace, offset: usize) -> Option<&dyn Reading> {
        let (index, text) = (&self.index, &self.text);
        Some(match self.language {
            Language::Mlir => self.part_at(workspace, offset)?,
            Language::Toy => index.get_or_init(|| toy::read(workspace, text)),
            Language::TableGen => index.get_or_init(|| tablegen::read(workspace, &self.uri, text)),
        })
    }

    /// Takes the editor's changes. One of a range only makes sense if no edit has been lost.
    pub(crate) fn edit(&mut self, version: i32, changes: Vec<TextDocumentContentChangeEvent>) {
        for mut change in changes {
            if let Some(range) = change.range {
                let (old, start) = (self.text.as_str(), self.text.offset(range.start));
                let end = self.text.offset(range.end).max(start);
                change.text = [&old[..start], &change.text, &old[end..]].concat();
            } else {
                self.is_stale = false;
            }
            self.text = Text::new(change.text, self.text.encoding());
        }
        self.version = version;
        self.forget();
    }

    pub(crate) fn diagnostics(&self, workspace: &Workspace) -> Vec<Diagnostic> {
        if self.is_stale {
            return vec![findings::error(Default::default(), STALE, Vec::new())];
        }
        let check = || match self.language {
            Language::Mlir => {
                let parts = self.parts(workspace).iter();
                parts.flat_map(|part| part.diagnostics.clone()).collect()
            }
            Language::Toy => Vec::from_iter(toy::check(workspace, &self.uri, &self.text)),
            Language::TableGen => Vec::from_iter(tablegen::check(workspace, &self.uri, &self.text)),
        };
        without_panic(check)
            .unwrap_or_else(|why| vec![findings::error(Default::default(), &why, Vec::new())])
    }
}

/// Runs `job`, and turns a panic into a message: a bug in one dialect must not end the server.
pub(crate) fn without_panic<T>(job: impl FnOnce() -> T) -> Result<T, String> {
    catch_unwind(AssertUnwindSafe(job)).map_err(|panic| {
        let owned = panic.downcast_ref::<String>().map(String::as_str);
        let message = owned.or(panic.downcast_ref::<&str>().copied());
        format!(
            "internal error: {}; this is a bug in the server, not in this file",
            message.unwrap_or("a panic with no message")
        )
    })
}
