//! Runs the commands of the README and the manual, and checks their links and excerpts, as
//! `docs/testing.md` describes. It also checks the course's exercises, and our side of the table of
//! MLIR's C++ names.
//!
//! Each test runs in its own copy of the repository, so the checkout stays as it was.

#[path = "docs/cargo.rs"]
mod cargo;
#[path = "docs/exercises.rs"]
mod exercises;
#[path = "docs/names.rs"]
mod names;
#[path = "docs/page.rs"]
mod page;
#[path = "docs/references.rs"]
mod references;

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Duration;
use std::{fs, io};

use filecheck_rs::lit::{Outcome, Runner, Suite};
use libtest_mimic::{Arguments, Completion, Failed, Trial};
use page::Block;

fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .parent()
        .expect("the package lies in the repository")
}

fn built_binaries() -> &'static Path {
    Path::new(env!("CARGO_BIN_EXE_toy-lit"))
        .parent()
        .expect("a binary lies in a folder")
}

fn main() -> io::Result<ExitCode> {
    if std::env::var_os(cargo::ACT_AS_CARGO).is_some() {
        return Ok(cargo::main());
    }
    // A page may build a crate of its own.
    let mut suite = Suite::new()
        .tool_folder(built_binaries())
        .timeout(Duration::from_secs(900));
    if cfg!(feature = "jit") {
        suite = suite.feature("jit");
    }
    let runner = Arc::new(suite.start()?);

    let all = files(Path::new(""))?;
    let pages: Vec<_> = (all.iter().map(PathBuf::as_path))
        .filter(|file| file.extension().is_some_and(|extension| extension == "md"))
        .collect();
    let mut trials = references::trials(&pages);
    trials.push(names::trial(&all));
    trials.extend(exercises::trials(&runner, &all));
    for file in pages {
        let has_commands = ["README.md", "CONTRIBUTING.md", "docs", "editors"]
            .iter()
            .any(|it| file.starts_with(it));
        if has_commands {
            let blocks = page::blocks(&fs::read_to_string(repository().join(file))?);
            trials.extend(page_trials(&runner, &file.display().to_string(), &blocks));
        }
    }
    Ok(libtest_mimic::run(&Arguments::from_args(), trials).exit_code())
}

/// The repository's files under `folder`, relative to its root, without build output.
fn files(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    for entry in fs::read_dir(repository().join(folder))? {
        let entry = entry?;
        let path = folder.join(entry.file_name());
        if entry.file_name() == ".git" || entry.file_name() == "target" {
            continue;
        } else if entry.file_type()?.is_dir() {
            found.extend(files(&path)?);
        } else if entry.path().is_file() {
            found.push(path);
        }
    }
    found.sort();
    Ok(found)
}

/// One test for the page, and one for each block with a requirement.
fn page_trials(runner: &Arc<Runner>, page: &str, blocks: &[Block]) -> Vec<Trial> {
    let trial = |name: String, blocks: Vec<Block>| {
        let (runner, page) = (runner.clone(), page.to_owned());
        Trial::ignorable_test(name, move || run(&runner, &page, &blocks))
    };
    let mut trials = Vec::new();
    let mut plain = Vec::new();
    for block in blocks {
        if block.requires.is_some() {
            // The blocks above it may make the files that it reads.
            trials.push(trial(
                format!("{page}:{}", block.line),
                [&plain[..], std::slice::from_ref(block)].concat(),
            ));
        } else {
            plain.push(block.clone());
        }
    }
    if !plain.is_empty() {
        trials.insert(0, trial(page.to_owned(), plain));
    }
    trials
}

fn quote(text: impl AsRef<std::ffi::OsStr>) -> String {
    format!(
        "'{}'",
        text.as_ref().to_string_lossy().replace('\'', r"'\''")
    )
}

fn run(runner: &Runner, page: &str, blocks: &[Block]) -> Result<Completion, Failed> {
    for condition in blocks.iter().filter_map(|block| block.requires.as_deref()) {
        if !runner.holds(&condition.replace(',', "&&"))? {
            return Ok(Completion::ignored_with(format!("requires {condition}")));
        }
    }
    let scratch = tempfile::tempdir()?;
    let scratch = scratch.path().canonicalize()?;
    let root = scratch.join("repository");
    let copied = files(Path::new(""))?;
    for file in &copied {
        let copy = root.join(file);
        fs::create_dir_all(copy.parent().unwrap_or(&root))?;
        fs::copy(repository().join(file), copy)?;
    }

    let mut script = format!(
        "set -e -o pipefail\nmkdir target\nln -s {built} target/debug\nln -s {built} target/release\n\
         export TMPDIR={}\ncargo() {{ {}={} {} \"$@\"; }}\nexport -f cargo\n",
        quote(&scratch),
        cargo::ACT_AS_CARGO,
        quote(&root),
        quote(std::env::current_exe()?),
        built = quote(built_binaries()),
    );
    if let Some(prefix) = runner.llvm_prefix() {
        script += &format!("export LLVM_PREFIX={}\n", quote(prefix));
    }
    let commands: Vec<_> = blocks.iter().flat_map(|block| &block.commands).collect();
    let output_file = |line: usize| scratch.join(format!("{line}.output"));
    for command in &commands {
        script += &format!(
            "echo {}\n",
            quote(format!("{page}:{}: {}", command.line, command.text))
        );
        let run = format!("eval {}", quote(&command.text));
        let output = quote(output_file(command.line));
        script += &match &command.output {
            None => format!("{run}\n"),
            Some(lines) if lines.iter().any(|line| line.contains("error")) => {
                format!(
                    "set +e\n{run} > {output} 2>&1\nlast_status=$?\nset -e\ntest $last_status -le 2\n"
                )
            }
            Some(_) => format!("{run} > {output} 2>&1 || {{ cat {output}; exit 1; }}\n"),
        };
    }
    if let Outcome::Failed(log) = runner.run_script(&script, &root) {
        return Err(log.into());
    }

    for command in commands {
        let Some(expected) = &command.output else {
            continue;
        };
        let actual = fs::read_to_string(output_file(command.line))?;
        if !page::output_matches(expected, &actual) {
            let (line, text, expected) = (command.line, &command.text, expected.join("\n"));
            return Err(format!(
                "{page}:{line}: $ {text}\n--- the page shows\n{expected}\n--- it prints\n{actual}"
            )
            .into());
        }
    }
    if runner.holds("git")? {
        check_tidy(&root, &copied)?;
    }
    Ok(Completion::Completed)
}

/// Fails if `root` has gained a file that `git status` would show.
fn check_tidy(root: &Path, copied: &[PathBuf]) -> Result<(), Failed> {
    let git = |arguments: &[&str]| {
        // Under a hook, git's variables name the real repository.
        let mut command = std::process::Command::new("git");
        command
            .env_remove("GIT_DIR")
            .env_remove("GIT_WORK_TREE")
            .env_remove("GIT_INDEX_FILE");
        let output = command.args(arguments).current_dir(root).output()?;
        if output.status.success() {
            Ok(String::from_utf8_lossy(&output.stdout).into_owned())
        } else {
            Err(Failed::from(String::from_utf8_lossy(&output.stderr)))
        }
    };
    git(&["init", "--quiet"])?;
    let listed = git(&["ls-files", "-z", "--others", "--exclude-standard"])?;
    let strays: Vec<_> = (listed.split_terminator('\0'))
        .filter(|file| !copied.iter().any(|it| it == Path::new(file)))
        .collect();
    if strays.is_empty() {
        Ok(())
    } else {
        Err(format!("the page leaves files that .gitignore does not cover: {strays:?}").into())
    }
}
