//! An open file. It is read when something is first asked about its present text, and not before.

use std::cell::OnceCell;
use std::panic::{AssertUnwindSafe, catch_unwind};

use lsp_types::{Diagnostic, Uri};
use toy_frontend::Program;
use toy_ir::Ir;

use super::findings::{self, Parsed};
use super::text::Text;
use super::{Workspace, mlir, tablegen, uri};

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
            parts: OnceCell::new(),
        }
    }

    /// Drops what is known, because the text or something that it depends on has changed.
    pub(crate) fn forget(&mut self) {
        self.parts.take();
        self.is_published = false;
    }

    pub(crate) fn parts(&self, workspace: &Workspace) -> &[mlir::Part] {
        self.parts.get_or_init(|| match self.language {
            Language::Mlir => mlir::read(workspace, &self.uri, &self.text),
            _ => Vec::new(),
        })
    }

    pub(crate) fn diagnostics(&self, workspace: &Workspace) -> Vec<Diagnostic> {
        let check = || match self.language {
            Language::Mlir => {
                let parts = self.parts(workspace).iter();
                parts.flat_map(|part| part.diagnostics.clone()).collect()
            }
            Language::Toy => Vec::from_iter(self.check_toy(workspace)),
            Language::TableGen => Vec::from_iter(tablegen::check(workspace, &self.uri, &self.text)),
        };
        without_panic(check)
            .unwrap_or_else(|why| vec![findings::error(Default::default(), &why, Vec::new())])
    }

    fn check_toy(&self, workspace: &Workspace) -> Option<Diagnostic> {
        let parsed = Parsed {
            uri: &self.uri,
            text: &self.text,
            start: self.text.start(),
        };
        let source = parsed.source(self.text.as_str().len());
        let mut ir = Ir::new(&workspace.context());
        let result = Program::parse(&ir, &source).and_then(|program| program.generate(&mut ir));
        result.err().map(|error| parsed.translate(&ir, &error))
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
