//! A `.mlir` file: its parts, each parsed and verified as `toy-opt` would.

mod bindings;
mod completion;
mod hover;
mod rename;
mod run_lines;
mod symbols;

use std::sync::LazyLock;

use lsp_types::{Diagnostic, DiagnosticSeverity, Uri};
use regex::Regex;
use toy_ir::text::{ParseOptions, parse_with_recovery};
use toy_ir::{Attr, Context, Ir, Location, Source};

pub(super) use completion::complete;
pub(super) use rename::{renamable, rename};
pub(super) use symbols::{flatten, symbols};

use super::Workspace;
use super::findings::Parsed;
use super::text::Text;
use bindings::Bindings;
use run_lines::RunLines;
use toy_driver::tool::expectations::{Expectations, Strictness};

/// `// -----` on a line of its own, or before the title of a dump. A longer rule is only a comment.
static SPLIT_MARKER: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?mR)^[ \t]*// -----[ \t]*(//.*)?$").expect("the regex is valid")
});

/// What stands between two split markers, and is read as a file of its own.
pub(super) struct Part {
    pub(super) end: usize,
    pub(super) diagnostics: Vec<Diagnostic>,
    /// How many errors it has, expected ones included.
    faults: usize,
    bindings: Bindings,
    ir: Ir,
}

pub(super) fn read(workspace: &Workspace, uri: &Uri, text: &Text) -> Vec<Part> {
    let run_lines = RunLines::read(text.as_str());
    let mut context = workspace.context();
    if run_lines.allow_unregistered {
        context.allow_unregistered(true);
    }
    // A part starts with its marker, which is a comment.
    let mut start = text.start();
    let markers = SPLIT_MARKER.find_iter(text.as_str()).map(|it| it.start());
    let parts = markers.chain([text.as_str().len()]).map(|end| {
        let start = std::mem::replace(&mut start, end);
        Part::read(&context, &run_lines, Parsed { uri, text, start }, end)
    });
    parts.collect()
}

impl Part {
    fn read(context: &Context, run_lines: &RunLines, parsed: Parsed, end: usize) -> Self {
        let (source, mut ir) = (parsed.source(end), Ir::new(context));
        let mut options = ParseOptions::default();
        options.no_implicit_module = run_lines.no_implicit_module;
        let (result, mentions) = parse_with_recovery(&mut ir, &source, &options);
        let start = end - source.bytes().len();
        let bindings = Bindings::new(&ir, parsed.text.as_str(), start..end, mentions);

        let mut expectations = Expectations::read(context, &source, Strictness::OnlyExpected);
        let faults = match result {
            Ok(root) => {
                if expectations.is_empty() {
                    relocate(&mut ir, &bindings, parsed, &source);
                }
                toy_ir::verify_all(&ir, root)
            }
            Err(error) => vec![error],
        };
        let mut diagnostics = Vec::new();
        for fault in &faults {
            let mut diagnostic = parsed.translate(context, fault);
            if expectations.meet(context, fault) {
                diagnostic.severity = Some(DiagnosticSeverity::HINT);
                diagnostic.message.insert_str(0, "as expected: ");
            }
            diagnostics.push(diagnostic);
        }
        if run_lines.only_verify {
            diagnostics.extend(expectations.into_faults().iter().map(|unmet| Diagnostic {
                severity: Some(DiagnosticSeverity::WARNING),
                ..parsed.translate(context, unmet)
            }));
        }
        Self {
            end,
            diagnostics,
            faults: faults.len(),
            bindings,
            ir,
        }
    }
}

/// Undoes each op's `loc(...)`, so that the verifier points at the op as it is written here.
fn relocate(ir: &mut Ir, bindings: &Bindings, parsed: Parsed, source: &Source) {
    let file = Attr::string(ir, source.name());
    for written in &bindings.ops {
        if let Some(op) = written.op {
            let (line, column) = parsed
                .text
                .line_and_column_from(parsed.start, written.name.start);
            ir.set_location(op, Location::file(file, line, column));
        }
    }
}
