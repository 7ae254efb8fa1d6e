//! Tells `toy-lit` what a test needs and the tool lacks.
//!
//! Neither the messages nor the exit code can: a test may swallow the first, and expect a failure.
//! So while a tool stands in for one of MLIR's, it adds a line for each lack to the file that
//! `TOY_MISSING_LOG` names. The first word of the line says when the lack counts:
//!
//! - `always`;
//! - `own`, if the tool stands in for a project's own. For one of MLIR's, it is a typing mistake;
//! - `failed`, if the test fails. The tool went on without the thing, which may not have mattered.

use std::collections::BTreeSet;
use std::fs::OpenOptions;
use std::io::Write;

use toy_ir::{Ir, Missing, MissingKind, Op, OpFlag};
use toy_rewrite::PipelineError;

use super::{Failure, fail};

const LOG: &str = "TOY_MISSING_LOG";

/// Whether the tool stands in for another.
pub(crate) fn is_recording() -> bool {
    std::env::var_os(LOG).is_some()
}

/// Records a lack that stops the tool.
pub(crate) fn record(missing: Option<&Missing>) {
    if let Some(missing) = missing.filter(|_| is_recording()) {
        let is_listed = !matches!(missing.kind(), MissingKind::Op | MissingKind::Code);
        let may_be_mistake = is_listed && !missing.is_in_mlir();
        append(if may_be_mistake { "own" } else { "always" }, missing);
    }
}

/// Records the ops within `root` whose verifier the tool lacks.
pub(crate) fn record_unchecked_ops(ir: &Ir, root: Op) {
    if !is_recording() {
        return;
    }
    let (mut dialects, mut loaded) = (BTreeSet::new(), BTreeSet::new());
    for kind in root.walk(ir).map(|op| op.kind(ir)) {
        let mut verifiers = kind
            .decl()
            .verifier
            .iter()
            .chain(&kind.decl().region_verifier);
        if kind.has(OpFlag::Unregistered) {
            dialects.insert(kind.dialect());
        } else if verifiers.any(|hook| hook.run.is_none()) {
            loaded.insert(kind.name());
        }
    }
    // Tests make up ops of the `test` dialect, which accepts any.
    dialects.retain(|name| *name != "test" && !ir.has_dialect(name));
    (dialects
        .iter()
        .map(|it| Missing::new(MissingKind::Dialect, it)))
    .filter(Missing::is_in_mlir)
    .chain(loaded.iter().map(|it| Missing::new(MissingKind::Code, it)))
    .for_each(|missing| append("failed", &missing));
}

/// Records an unknown flag of an `-opt` tool, and returns what to say if MLIR has it.
pub(crate) fn flag_or_pass(name: &str) -> Option<String> {
    let flag = Some(Missing::new(MissingKind::Flag, name)).filter(Missing::is_in_mlir);
    let missing = flag.unwrap_or_else(|| Missing::new(MissingKind::Pass, name));
    record(Some(&missing));
    missing.note()
}

/// Records and reports the mistake in a pipeline.
pub(crate) fn refuse(error: PipelineError) -> Failure {
    record(error.missing());
    fail(error)
}

fn append(when: &str, missing: &Missing) {
    let Some(path) = std::env::var_os(LOG) else {
        return;
    };
    let file = OpenOptions::new().create(true).append(true).open(path);
    let line = format!("{when} {missing}\n");
    if let Err(error) = file.and_then(|mut file| file.write_all(line.as_bytes())) {
        fail(format_args!("cannot write to the file in {LOG}: {error}"));
    }
}
