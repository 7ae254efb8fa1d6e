//! What `cargo` means in a page under test.
//!
//! Building or testing this workspace from inside its own tests would never end. So for those
//! commands cargo itself vets the flags, and every package, target, feature and path that they name
//! must exist. Anything else, such as building a crate that the page made, goes to the real cargo.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use serde_json::Value;

/// Holds the root of the repository's copy when this executable is started to act as cargo.
pub(crate) const ACT_AS_CARGO: &str = "TOY_DOCS_ACT_AS_CARGO";

const BUILDING: [&str; 9] = [
    "bench", "build", "check", "clippy", "doc", "fmt", "package", "run", "test",
];
const PUBLISHING: [&str; 3] = ["install", "uninstall", "publish"];

type Result<T> = std::result::Result<T, Box<dyn Error>>;

pub(crate) fn main() -> ExitCode {
    serve(&std::env::args().skip(1).collect::<Vec<_>>()).unwrap_or_else(|error| {
        eprintln!("error: {error}");
        ExitCode::from(101)
    })
}

fn cargo() -> Command {
    let mut command = Command::new(env!("CARGO"));
    command.env_remove(ACT_AS_CARGO);
    command
}

fn output_of(command: &mut Command) -> Result<String> {
    let output = command.output()?;
    if !output.status.success() {
        return Err(String::from_utf8_lossy(&output.stderr).into());
    }
    Ok(String::from_utf8(output.stdout)?)
}

fn hand_over(command: &mut Command) -> Result<ExitCode> {
    let status = command.env_remove(ACT_AS_CARGO).status()?;
    Ok(ExitCode::from(
        status
            .code()
            .and_then(|code| u8::try_from(code).ok())
            .unwrap_or(134),
    ))
}

/// The values given to any of `flags`, as `--flag value` or `--flag=value`.
fn values<'a>(arguments: &'a [String], flags: &[&str]) -> Vec<&'a str> {
    let value_at = |(index, word): (usize, &'a String)| match word.split_once('=') {
        Some((flag, value)) => flags.contains(&flag).then_some(value),
        None => arguments
            .get(index + 1)
            .filter(|_| flags.contains(&word.as_str()))
            .map(String::as_str),
    };
    arguments.iter().enumerate().filter_map(value_at).collect()
}

fn serve(arguments: &[String]) -> Result<ExitCode> {
    let root = PathBuf::from(std::env::var(ACT_AS_CARGO)?);
    let mut halves = arguments.splitn(2, |word| word == "--");
    let (own, passed_on) = (
        halves.next().unwrap_or_default(),
        halves.next().unwrap_or_default(),
    );
    let subcommand = own
        .iter()
        .find(|word| !word.starts_with('-'))
        .map_or("", String::as_str);
    if !(PUBLISHING.contains(&subcommand)
        || BUILDING.contains(&subcommand) && is_about(&root, own)?)
    {
        // One folder for all pages and runs, so that our crates are compiled once.
        let target = Path::new(env!("CARGO_TARGET_TMPDIR")).join("docs");
        return hand_over(cargo().args(arguments).env("CARGO_TARGET_DIR", target));
    }

    // Cargo refuses an unknown flag before it reaches `--help`.
    output_of(cargo().args(own).arg("--help"))?;
    check_names(&root, own)?;
    match (subcommand, &values(own, &["--bin"])[..]) {
        ("run", [binary]) => {
            hand_over(Command::new(crate::built_binaries().join(binary)).args(passed_on))
        }
        ("run", _) => {
            Err("`cargo run` needs `--bin NAME`, since the workspace has several binaries".into())
        }
        _ => Ok(ExitCode::SUCCESS),
    }
}

/// Whether the command works on the workspace at `root`.
fn is_about(root: &Path, arguments: &[String]) -> Result<bool> {
    let mut locate = cargo();
    locate.args(["locate-project", "--workspace", "--message-format=plain"]);
    locate.args(
        values(arguments, &["--manifest-path"])
            .iter()
            .map(|path| format!("--manifest-path={path}")),
    );
    Ok(Path::new(output_of(&mut locate)?.trim()).canonicalize()? == root.join("Cargo.toml"))
}

fn check_names(root: &Path, arguments: &[String]) -> Result<()> {
    let metadata = output_of(
        cargo()
            .args(["metadata", "--no-deps", "--format-version=1"])
            .current_dir(root),
    )?;
    let metadata: Value = serde_json::from_str(&metadata)?;
    let mut packages: Vec<_> = metadata["packages"]
        .as_array()
        .into_iter()
        .flatten()
        .collect();

    let mut chosen = values(arguments, &["-p", "--package"]);
    // In `cargo install --git URL NAME`, the name is a package of ours.
    let url = values(arguments, &["--git"]);
    let after_url = arguments
        .iter()
        .skip_while(|word| !url.contains(&word.as_str()))
        .nth(1);
    chosen.extend(
        after_url
            .map(String::as_str)
            .filter(|word| !word.starts_with('-')),
    );
    if let Some(name) = chosen
        .iter()
        .find(|name| !packages.iter().any(|package| package["name"] == **name))
    {
        return Err(format!("the workspace has no package `{name}`").into());
    }
    packages
        .retain(|package| chosen.is_empty() || chosen.iter().any(|name| package["name"] == *name));

    let targets: Vec<_> = packages
        .iter()
        .filter_map(|package| package["targets"].as_array())
        .flatten()
        .collect();
    for kind in ["bin", "test", "example", "bench"] {
        for name in values(arguments, &[&format!("--{kind}")]) {
            if !targets
                .iter()
                .any(|target| target["name"] == name && target["kind"][0] == kind)
            {
                return Err(format!("no {kind} target is named `{name}`").into());
            }
        }
    }
    for name in values(arguments, &["-F", "--features"])
        .iter()
        .flat_map(|list| list.split([',', ' ']))
    {
        if !packages
            .iter()
            .any(|package| package["features"].get(name).is_some())
        {
            return Err(format!("no package has the feature `{name}`").into());
        }
    }
    for path in values(arguments, &["--path"]) {
        let manifest =
            std::fs::read_to_string(Path::new(path).join("Cargo.toml")).unwrap_or_default();
        if !manifest.contains("[package]") {
            return Err(format!("`{path}` holds no package").into());
        }
    }
    Ok(())
}
