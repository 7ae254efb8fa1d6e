//! Tree-sitter grammars of MLIR and of Toy, made from declarations.

mod core;
mod formats;
mod greedy;
mod mlir;
mod rule;
mod tolerant;
mod toy;

use std::collections::HashSet;
use std::fs;
use std::io::Write;
use std::path::PathBuf;

use serde_json::json;
use toy_ir::decl::{DialectDecl, OpDecl};
use toy_tblgen::Error;

use crate::tool::{Failure, Outcome, Output};

pub(super) use {mlir::language as mlir, toy::language as toy};

/// What is generated for a language.
pub(super) struct Language {
    /// Its name, which is also the extension of its files.
    name: &'static str,
    grammar: String,
    highlights: String,
}

impl Language {
    /// Writes the files that tree-sitter's CLI needs, by default into `tree-sitter-NAME`. They belong
    /// together, so none is replaced until all are written.
    pub(super) fn write(self, folder: Option<PathBuf>) -> Outcome {
        let name = self.name;
        let folder = folder.unwrap_or_else(|| format!("tree-sitter-{name}").into());
        let manifest = json!({
            "grammars": [{
                "file-types": [name],
                "highlights": "queries/highlights.scm",
                "injection-regex": format!("^{name}$"),
                "name": name,
                "scope": format!("source.{name}"),
            }],
            "metadata": {"version": env!("CARGO_PKG_VERSION")},
        });
        let mut written = Vec::new();
        for (subfolder, file, text) in [
            ("src", "grammar.json", self.grammar),
            ("queries", "highlights.scm", self.highlights),
            ("", "tree-sitter.json", format!("{manifest:#}\n")),
        ] {
            let folder = folder.join(subfolder);
            fs::create_dir_all(&folder).map_err(|error| {
                let message = format!("cannot create '{}': {error}", folder.display());
                super::report(&Error::unlocated(message));
                Failure
            })?;
            let mut output = Output::open(&folder.join(file))?;
            output.write(|out| out.write_all(text.as_bytes()).and_then(|()| out.flush()))?;
            written.push(output);
        }
        written.into_iter().try_for_each(Output::finish)
    }
}

/// Each op once, in order, although several files may include its declaration.
fn ops_of(dialects: &[&'static DialectDecl]) -> Vec<&'static OpDecl> {
    let mut seen = HashSet::new();
    let ops = dialects.iter().flat_map(|dialect| dialect.ops).copied();
    ops.filter(|op| seen.insert(op.name)).collect()
}
