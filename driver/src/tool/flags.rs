//! Command lines in LLVM's manner: a flag takes one dash or two, and a switch takes `=false`.

use std::ffi::OsString;

use clap::error::{ContextKind, ErrorKind};
use clap::{Arg, ArgAction, Command};
use toy_ir::{Missing, MissingKind};

use super::{Failure, Outcome, fail, missing, output};

/// The command line, with `-flag` rewritten as `--flag`.
///
/// That holds for unknown flags too, or `-other` would quietly mean `-o ther`. Only capitals, as in
/// `-Idir`, take a value with nothing between.
pub fn arguments() -> Vec<OsString> {
    let mut are_flags = true;
    let with_two_dashes = |argument: OsString| {
        are_flags &= argument != "--";
        match argument.as_encoded_bytes() {
            [b'-', b'a'..=b'z', second, ..] if are_flags && *second != b'=' => {
                OsString::from_iter(["-".into(), argument])
            }
            _ => argument,
        }
    };
    std::env::args_os().map(with_two_dashes).collect()
}

/// The name and the value in `--name` or `--name=value`.
pub(crate) fn split_flag(argument: &OsString) -> Option<(&str, &str)> {
    let flag = argument.to_str()?.strip_prefix("--")?;
    Some(flag.split_once('=').unwrap_or((flag, ""))).filter(|(name, _)| !name.is_empty())
}

/// The names of the long flags of `command`.
pub(crate) fn flag_names(command: &Command) -> impl Iterator<Item = &str> {
    let names = command.get_arguments().flat_map(|flag| {
        flag.get_all_aliases()
            .into_iter()
            .flatten()
            .chain(flag.get_long())
    });
    names.chain(["help", "version"])
}

/// Reads a tool's command line.
pub fn parse_options<T: clap::Parser>() -> Outcome<T> {
    parse_options_from(T::command(), arguments())
}

/// Reads `arguments`. `--help` and `--version` are answered, and end the process.
pub fn parse_options_from<T: clap::Parser>(
    command: Command,
    arguments: Vec<OsString>,
) -> Outcome<T> {
    let arguments = with_plain_switches(&command, arguments);
    let options = command
        .try_get_matches_from(arguments)
        .and_then(|matches| T::from_arg_matches(&matches));
    options.map_err(|error| {
        refuse_flag_of_mlir(&error).unwrap_or_else(|| match error.print() {
            _ if error.use_stderr() => Failure,
            Ok(()) => std::process::exit(0),
            Err(error) => output::explain(output::STDOUT, &error),
        })
    })
}

/// Reports an unknown flag that is no typing mistake, since MLIR has it.
fn refuse_flag_of_mlir(error: &clap::Error) -> Option<Failure> {
    let flag = (error.get(ContextKind::InvalidArg))
        .filter(|_| error.kind() == ErrorKind::UnknownArgument)?
        .to_string();
    let lack = Missing::new(MissingKind::Flag, flag.strip_prefix("--")?);
    missing::record(Some(&lack));
    let note = lack.note()?;
    Some(fail(format_args!("unknown flag '{flag}'; {note}")))
}

/// Turns `--switch=true` into `--switch`, and lets `--switch=false` cancel it.
fn with_plain_switches(command: &Command, arguments: Vec<OsString>) -> Vec<OsString> {
    let is_switch = |name: &str| {
        let is_it = |flag: &Arg| {
            flag.get_long() == Some(name) && matches!(flag.get_action(), ArgAction::SetTrue)
        };
        command.get_arguments().any(is_it)
    };
    let mut plain = Vec::new();
    for argument in arguments {
        match split_flag(&argument).filter(|(name, _)| is_switch(name)) {
            Some((name, "1" | "true")) => plain.push(format!("--{name}").into()),
            Some((name, "0" | "false")) => plain.retain(|earlier| *earlier != *format!("--{name}")),
            _ => plain.push(argument),
        }
    }
    plain
}
