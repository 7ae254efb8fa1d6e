//! The command line of an `-opt` tool.

use std::path::PathBuf;

use clap::{CommandFactory, Parser};
use toy_ir::Context;
use toy_passes::{Pipeline, Registry};

use super::expectations::Strictness;
use crate::tool::{self, DialectFlags, Outcome, PrintFlags, fail};

const SPLIT_MARKER: &str = "// -----";

/// Reads MLIR text, runs passes over it, and prints the result.
///
/// Each pass is also a flag, as in --canonicalize or --canonicalize='top-down=false'. Flags take one
/// dash or two.
#[derive(Parser)]
#[command(version, args_override_self = true)]
pub(super) struct Options {
    /// The file to read
    #[arg(default_value = "-")]
    pub(super) input: PathBuf,
    /// The file to write
    #[arg(short, value_name = "FILE", default_value = "-")]
    pub(super) output: PathBuf,
    /// The passes to run, as in 'builtin.module(func.func(cse))' or 'inline,cse'
    #[arg(short = 'p', long, value_name = "PIPELINE")]
    pass_pipeline: Option<String>,
    /// Accept ops, types and attributes of unknown dialects
    #[arg(long)]
    pub(super) allow_unregistered_dialect: bool,
    /// Use one thread
    #[arg(long)]
    pub(super) mlir_disable_threading: bool,
    /// Take the file's one op as it is, with no module around it
    #[arg(long)]
    pub(super) no_implicit_module: bool,
    /// Treat each part between '// -----' lines as a file of its own
    #[arg(long, value_name = "MARKER", num_args = 0..=1, require_equals = true, default_missing_value = SPLIT_MARKER)]
    pub(super) split_input_file: Option<String>,
    /// What to write between the results of the parts
    #[arg(long, value_name = "MARKER", default_value = SPLIT_MARKER, hide = true)]
    pub(super) output_split_marker: String,
    /// Succeed if the diagnostics are those that 'expected-error {{text}}' comments ask for
    #[arg(long, value_name = "WHICH", num_args = 0..=1, require_equals = true, default_missing_value = "all")]
    pub(super) verify_diagnostics: Option<Strictness>,
    #[command(flatten)]
    pub(super) dialects: DialectFlags,
    #[command(flatten)]
    pub(super) print: PrintFlags,
    /// The passes that were given as flags, with their options.
    #[arg(skip)]
    passes: Vec<(String, String)>,
}

impl Options {
    pub(super) fn read(name: &'static str, registry: &Registry) -> Outcome<Self> {
        let command = Self::command().name(name);
        let is_pass = |name: &str| registry.names().any(|pass| pass == name);
        let mut arguments = tool::arguments(|name| is_pass(name) || tool::has_flag(&command, name));
        // Passes are taken out first, so that they keep their order and stay out of --help.
        let mut passes = Vec::new();
        arguments.retain(|argument| {
            let flag = argument
                .to_str()
                .and_then(|text| text.strip_prefix("--"))
                .unwrap_or_default();
            let (name, options) = flag.split_once('=').unwrap_or((flag, ""));
            passes.extend(is_pass(name).then(|| (name.to_owned(), options.to_owned())));
            !is_pass(name)
        });
        Ok(Self {
            passes,
            ..tool::parse_options_from(command, arguments)?
        })
    }

    pub(super) fn pipeline(&self, registry: &Registry, context: &Context) -> Outcome<Pipeline> {
        if let Some(text) = &self.pass_pipeline {
            if !self.passes.is_empty() {
                return Err(fail(
                    "'-pass-pipeline' option can't be used with individual pass options",
                ));
            }
            return Pipeline::parse(text, registry, context).map_err(fail);
        }
        let mut pipeline = Pipeline::new("builtin.module");
        for (name, options) in &self.passes {
            pipeline.add_boxed(registry.create_with_options(name, options).map_err(fail)?);
        }
        Ok(pipeline)
    }
}
