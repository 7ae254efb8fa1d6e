//! Showing the IR around passes: `--mlir-print-ir-*` and `--print-ir-diff`.

use std::time::Duration;

use similar::{Algorithm, TextDiff};
use toy_ir::text::{PrintOptions, print_op};
use toy_ir::{Ir, Op};
use toy_rewrite::{Observer, Outcome, Registry, Report, Step};

use super::fail;

/// After this long, a diff settles for hunks that are larger than they need be.
const DIFF_PATIENCE: Duration = Duration::from_secs(2);

#[derive(clap::Args)]
#[command(next_help_heading = "Watching passes")]
pub(crate) struct DumpFlags {
    /// Show the IR before these passes
    #[arg(
        long = "mlir-print-ir-before",
        value_name = "PASSES",
        value_delimiter = ','
    )]
    before: Vec<String>,
    /// Show the IR after these passes
    #[arg(
        long = "mlir-print-ir-after",
        value_name = "PASSES",
        value_delimiter = ','
    )]
    after: Vec<String>,
    /// Show the IR before each pass
    #[arg(long = "mlir-print-ir-before-all")]
    before_all: bool,
    /// Show the IR after each pass
    #[arg(long = "mlir-print-ir-after-all")]
    after_all: bool,
    /// Show the IR only after passes that changed it
    #[arg(long = "mlir-print-ir-after-change")]
    after_change: bool,
    /// Show the IR only after a pass that failed
    #[arg(long = "mlir-print-ir-after-failure")]
    after_failure: bool,
    /// Show the whole module, whichever op a pass ran on
    #[arg(long = "mlir-print-ir-module-scope")]
    module_scope: bool,
    /// Show what each pass changed, as a unified diff
    #[arg(long = "print-ir-diff")]
    diff: bool,
}

impl DumpFlags {
    /// The observer that the flags ask for, if any.
    pub(crate) fn observer(
        &self,
        registry: &Registry,
        print: PrintOptions,
    ) -> super::Outcome<Option<Dumps<'_>>> {
        let argument = |name: &String| {
            let pass = registry.create_with_options(name, "").map_err(fail)?;
            Ok(pass.decl().argument)
        };
        let dumps = Dumps {
            flags: self,
            before: self
                .before
                .iter()
                .map(argument)
                .collect::<super::Outcome<_>>()?,
            after: self
                .after
                .iter()
                .map(argument)
                .collect::<super::Outcome<_>>()?,
            print,
        };
        let switches = [
            self.before_all,
            self.after_all,
            self.after_change,
            self.after_failure,
            self.diff,
        ];
        let is_wanted =
            switches.contains(&true) || !self.before.is_empty() || !self.after.is_empty();
        Ok(is_wanted.then_some(dumps))
    }
}

pub(crate) struct Dumps<'a> {
    flags: &'a DumpFlags,
    before: Vec<&'static str>,
    after: Vec<&'static str>,
    print: PrintOptions,
}

impl Observer for Dumps<'_> {
    fn before(&self, step: Step, report: &mut dyn FnMut(Report)) -> Option<String> {
        if self.flags.before_all || self.before.contains(&step.pass.decl().argument) {
            report(self.dump("Before", step, false));
        }
        (self.flags.diff || self.flags.after_change).then(|| self.text(step.ir, step.op, false))
    }

    fn after(&self, step: Step, outcome: Outcome, report: &mut dyn FnMut(Report)) {
        let flags = self.flags;
        let change = outcome.memo.filter(|_| outcome.touched).and_then(|old| {
            let new = self.text(step.ir, step.op, outcome.failed);
            (old != new).then_some((old, new))
        });
        let is_named = flags.after_all
            || self.after.contains(&step.pass.decl().argument)
            || self.after.is_empty() && flags.after_change;
        let is_shown = if outcome.failed {
            is_named || flags.after_failure
        } else {
            is_named && !flags.after_failure && (!flags.after_change || change.is_some())
        };
        if is_shown {
            report(self.dump("After", step, outcome.failed));
        }
        if let Some((old, new)) = change.filter(|_| flags.diff) {
            let (pass, op) = (step.pass.decl().argument, subject(step));
            let (old, new) = (
                format!("{}\n", old.trim_end()),
                format!("{}\n", new.trim_end()),
            );
            let diff = TextDiff::configure()
                .algorithm(Algorithm::Patience)
                .timeout(DIFF_PATIENCE)
                .diff_lines(&old, &new);
            let (before, after) = (format!("before {pass} {op}"), format!("after {pass} {op}"));
            report(Report::Text(
                diff.unified_diff().header(&before, &after).to_string(),
            ));
        }
    }

    fn needs_surroundings(&self) -> bool {
        self.flags.module_scope
    }
}

impl Dumps<'_> {
    fn dump(&self, when: &str, step: Step, failed: bool) -> Report {
        let Step { pass, ir, op, .. } = step;
        let (decl, verdict) = (pass.decl(), if failed { " Failed" } else { "" });
        let title = format!(
            "// -----// IR Dump {when} {}{verdict} ({})",
            decl.name, decl.argument
        );
        // The name goes where it leaves MLIR's header whole, since tests match that.
        let (header, shown) = if self.flags.module_scope {
            let root = std::iter::successors(Some(op), |op| op.parent(ir)).last();
            (
                format!("{title} {} //----- //", subject(step)),
                root.unwrap_or(op),
            )
        } else if op.symbol_name(ir).is_some() {
            (format!("{title} //----- // {}", subject(step)), op)
        } else {
            (format!("{title} //----- //"), op)
        };
        Report::Text(format!("{header}\n{}\n\n", self.text(ir, shown, failed)))
    }

    fn text(&self, ir: &Ir, op: Op, failed: bool) -> String {
        let mut options = self.print.clone();
        options.local_scope |= op.block(ir).is_some();
        options.generic |= failed;
        let mut text = Vec::new();
        print_op(ir, op, &options, &mut text).expect("writing to memory succeeds");
        String::from_utf8_lossy(&text).into_owned()
    }
}

/// Such as `('func.func' operation: @main)`.
fn subject(Step { ir, op, .. }: Step) -> String {
    let symbol = op.symbol_name(ir).and_then(|name| name.as_bytes(ir));
    let symbol = symbol.map(|name| format!(": @{}", String::from_utf8_lossy(name).escape_debug()));
    format!(
        "('{}' operation{})",
        op.kind(ir).name(),
        symbol.unwrap_or_default()
    )
}
