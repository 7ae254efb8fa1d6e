//! What an `-opt` tool can say about itself: its passes, its dialects and its shell completions.

use std::collections::BTreeSet;
use std::fmt::Write;

use clap::{Arg, Command};
use clap_complete::Shell;
use toy_ir::{Context, Dialect};
use toy_rewrite::Registry;

/// The width of the column of names.
const NAMES: usize = 38;

pub(super) fn passes(registry: &Registry) -> String {
    let mut passes: Vec<_> = registry.decls().collect();
    passes.sort_by_key(|pass| pass.argument);
    let mut text = String::new();
    for pass in passes {
        _ = write!(
            text,
            "{:NAMES$} {}",
            format!("--{}", pass.argument),
            pass.summary
        );
        if !pass.aliases.is_empty() {
            _ = write!(text, " (also --{})", pass.aliases.join(", --"));
        }
        for option in pass.options {
            let setting = format!("    {}={}", option.argument, option.default);
            _ = write!(text, "\n{setting:NAMES$}   {}", option.summary);
        }
        text.push('\n');
    }
    text
}

pub(super) fn dialects(context: &Context) -> String {
    let names: BTreeSet<_> = context.dialects().map(Dialect::name).collect();
    format!("Available Dialects: {}\n", Vec::from_iter(names).join(","))
}

pub(super) fn completions(shell: Shell, command: Command, registry: &Registry) -> Vec<u8> {
    let passes = registry.decls().map(|pass| {
        let flag = Arg::new(pass.argument)
            .long(pass.argument)
            .help(pass.summary);
        flag.visible_aliases(pass.aliases)
            .action(clap::ArgAction::SetTrue)
    });
    let (name, mut script) = (command.get_name().to_owned(), Vec::new());
    clap_complete::generate(shell, &mut command.args(passes), name, &mut script);
    script
}
