//! The command line of an `-opt` tool.

use std::path::{Path, PathBuf};

use clap::builder::BoolishValueParser;
use clap::{ArgAction, CommandFactory, Parser};
use toy_ir::builtin::ModuleOp;
use toy_ir::text::PrintOptions;
use toy_ir::{Context, DeclaredOp, closest_name};
use toy_rewrite::{Pipeline, Registry};

use crate::tool::{
    self, Failure, Outcome, PartFlags, PrintFlags, SPLIT_MARKER, WatchFlags, fail, missing,
};

const AFTER_HELP: &str = "Each pass is also a flag, as in --cse or --canonicalize='top-down=false'. Flags take one dash or two.";

/// Reads MLIR text or bytecode, runs passes over it, and prints the result.
#[derive(Parser)]
#[command(version, args_override_self = true, after_help = AFTER_HELP)]
pub(super) struct Options {
    /// The file to read
    #[arg(default_value = "-")]
    pub(super) input: PathBuf,
    /// More files, for --format
    #[arg(requires = "format", conflicts_with = "output", hide = true)]
    pub(super) more: Vec<PathBuf>,
    /// The file to write; a run that fails leaves it as it was
    #[arg(short, value_name = "FILE")]
    pub(super) output: Option<PathBuf>,
    /// Write MLIR's bytecode instead of text
    #[arg(long)]
    pub(super) emit_bytecode: bool,
    /// The passes, as in 'builtin.module(func.func(cse))' or 'inline,cse'
    #[arg(short = 'p', long, value_name = "TEXT")]
    pass_pipeline: Option<String>,
    /// Take the file's one op as it is, with no module around it
    #[arg(long)]
    pub(super) no_implicit_module: bool,
    /// Use one thread
    #[arg(long)]
    pub(super) mlir_disable_threading: bool,
    /// List the passes and their options
    #[arg(long)]
    pub(super) list_passes: bool,
    /// Print a completion script for bash, zsh, fish, elvish or powershell
    #[arg(long, value_name = "SHELL", hide_possible_values = true)]
    pub(super) completions: Option<clap_complete::Shell>,
    /// Where to save the input and the command, should a pass panic
    #[arg(
        long = "mlir-pass-pipeline-crash-reproducer",
        value_name = "FILE",
        hide = true
    )]
    pub(super) reproducer: Option<PathBuf>,

    #[command(flatten)]
    pub(super) parts: PartFlags,
    /// What to write between the results of the parts
    #[arg(long, value_name = "MARKER", default_value = SPLIT_MARKER, hide = true)]
    pub(super) output_split_marker: String,
    /// Verify the IR after each pass
    #[arg(
        help_heading = "Testing",
        long,
        value_name = "BOOL",
        hide_possible_values = true
    )]
    #[arg(num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    #[arg(action = ArgAction::Set, value_parser = BoolishValueParser::new(), default_value = "true")]
    pub(super) verify_each: bool,
    /// Check that the input and the result read back as they are printed
    #[arg(help_heading = "Testing", long)]
    pub(super) verify_roundtrip: bool,

    #[command(flatten)]
    pub(super) reduce: super::reduce::ReduceFlags,

    /// Accept ops, types and attributes of unknown dialects
    #[arg(help_heading = "Dialects", long)]
    pub(super) allow_unregistered_dialect: bool,
    /// List the dialects
    #[arg(help_heading = "Dialects", long)]
    pub(super) show_dialects: bool,
    #[cfg(feature = "load")]
    #[command(flatten)]
    pub(super) dialects: tool::DialectFlags,

    /// Print values and blocks under the names that the input gave them
    #[arg(help_heading = "Names and layout", long)]
    pub(super) keep_names: bool,
    /// Tidy the files in place, keeping their names, aliases and comments
    #[arg(help_heading = "Names and layout", long)]
    #[arg(conflicts_with_all = ["emit_bytecode", "pass_pipeline", "verify_diagnostics", "PrintFlags"])]
    pub(super) format: bool,
    /// With --format: change nothing, and fail if a file is not tidy
    #[arg(
        help_heading = "Names and layout",
        long,
        requires = "format",
        conflicts_with = "output"
    )]
    pub(super) check: bool,
    #[command(flatten)]
    print: PrintFlags,
    #[command(flatten)]
    pub(super) watch: WatchFlags,
    /// The passes that were given as flags, with their options.
    #[arg(skip)]
    passes: Vec<(String, String)>,
}

impl Options {
    pub(super) fn command_named(name: &'static str) -> clap::Command {
        Self::command()
            .name(name)
            .about("Reads MLIR text or bytecode, runs passes over it, and prints the result")
    }

    pub(super) fn read(name: &'static str, registry: &Registry) -> Outcome<Self> {
        let command = Self::command_named(name);
        // Passes are taken out first, so that they keep their order and stay out of --help.
        let (mut arguments, mut passes, mut are_flags) = (Vec::new(), Vec::new(), true);
        let given = tool::arguments();
        // A flag that is not known yet may be a pass of a file that is loaded.
        let loads = given
            .iter()
            .filter_map(tool::split_flag)
            .any(|(flag, _)| flag == "load-dialect");
        let mut verdict = Ok(());
        for argument in given {
            are_flags &= argument != "--";
            match tool::split_flag(&argument).filter(|_| are_flags) {
                Some((flag, options)) if registry.names().any(|pass| pass == flag) => {
                    passes.push((flag.to_owned(), options.to_owned()));
                }
                Some((flag, options)) if !tool::flag_names(&command).any(|known| known == flag) => {
                    if !loads {
                        verdict = Err(unknown_flag(flag, &command, registry));
                    }
                    passes.push((flag.to_owned(), options.to_owned()));
                }
                _ => arguments.push(argument),
            }
        }
        verdict?;
        Ok(Self {
            passes,
            ..tool::parse_options_from(command, arguments)?
        })
    }

    /// Refuses the flags that were taken for passes, now that all passes are known.
    pub(super) fn check_passes(&self, registry: &Registry) -> Outcome {
        let mut verdict = Ok(());
        for (flag, _) in &self.passes {
            if registry.names().all(|pass| pass != flag) {
                verdict = Err(unknown_flag(flag, &Self::command(), registry));
            }
        }
        verdict
    }

    pub(super) fn output(&self) -> &Path {
        self.output.as_deref().unwrap_or(Path::new("-"))
    }

    pub(super) fn print_options(&self) -> PrintOptions {
        let mut options = self.print.options();
        options.assume_valid = self.verify_each;
        options
    }

    /// The tool, with the flags that it takes to read the input again.
    pub(super) fn reading_command(&self, name: &str) -> Vec<String> {
        let switches = [
            self.allow_unregistered_dialect
                .then_some("--allow-unregistered-dialect"),
            self.no_implicit_module.then_some("--no-implicit-module"),
        ];
        let words = [name].into_iter().chain(switches.into_iter().flatten());
        let words = words.map(String::from);
        #[cfg(feature = "load")]
        let words = words.chain(self.dialects.words());
        words.collect()
    }

    pub(super) fn pipeline(&self, registry: &Registry, context: &Context) -> Outcome<Pipeline> {
        if let Some(text) = &self.pass_pipeline {
            if !self.passes.is_empty() {
                return Err(fail(
                    "'-pass-pipeline' option can't be used with individual pass options",
                ));
            }
            return Pipeline::parse(text, registry, context).map_err(missing::refuse);
        }
        let mut pipeline = Pipeline::new(ModuleOp::op_kind().name());
        for (name, options) in &self.passes {
            pipeline.add_boxed(
                registry
                    .create_with_options(name, options)
                    .map_err(missing::refuse)?,
            );
        }
        Ok(pipeline)
    }
}

fn unknown_flag(flag: &str, command: &clap::Command, registry: &Registry) -> Failure {
    if let Some(note) = missing::flag_or_pass(flag) {
        return fail(format_args!("unknown flag or pass '--{flag}'; {note}"));
    }
    let known: Vec<&str> = tool::flag_names(command)
        .chain(registry.names().map(|pass| pass as &str))
        .collect();
    let unprefixed = known
        .iter()
        .copied()
        .find(|known| known.strip_prefix("mlir-") == Some(flag));
    match unprefixed.or_else(|| closest_name(flag, known)) {
        Some(closest) => fail(format_args!(
            "unknown flag or pass '--{flag}'; did you mean '--{closest}'?"
        )),
        None => fail(format_args!(
            "unknown flag or pass '--{flag}'; see --help and --list-passes"
        )),
    }
}
