//! Drives tree-sitter's CLI.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::process::Command;
use std::{env, fs};

use regex::Regex;

use crate::{Outcome, run};

/// A grammar's folder, with its parser compiled.
pub(crate) struct Parser {
    folder: PathBuf,
    language: String,
}

/// A text, and where it is from.
pub(crate) struct Sample {
    pub(crate) name: String,
    pub(crate) text: Vec<u8>,
}

/// What a parser made of a sample.
pub(crate) struct Tree {
    pub(crate) has_error: bool,
    /// The kind of each op, by the line and the byte within it at which its name starts.
    pub(crate) ops: BTreeMap<(usize, usize), String>,
}

/// A CLI that was asked for by name must work.
pub(crate) fn is_available() -> bool {
    let version = |tool| run(Command::new(tool).arg("--version"));
    env::var_os("TREE_SITTER").is_some()
        || version("cc").is_ok() && version("tree-sitter").is_ok_and(|it| it.contains(" 0.26."))
}

impl Parser {
    pub(crate) fn build(folder: PathBuf, language: &str) -> Outcome<Self> {
        let language = language.into();
        let parser = Self { folder, language };
        run(parser.command().args(["generate", "src/grammar.json"]))?;
        // The first use compiles it.
        parser.parse("empty", &[Sample::new("empty", "")])?;
        Ok(parser)
    }

    fn command(&self) -> Command {
        let mut command = Command::new(env::var_os("TREE_SITTER").unwrap_or("tree-sitter".into()));
        command.current_dir(&self.folder).env("NO_COLOR", "1");
        for variable in ["TREE_SITTER_DIR", "TREE_SITTER_LIBDIR", "XDG_CACHE_HOME"] {
            command.env(variable, self.folder.join("cache"));
        }
        command
    }

    /// Runs the tests in `test/corpus` and `test/highlight`.
    pub(crate) fn test(&self) -> Outcome {
        let report = run(self.command().args(["test", "--debug-build"]))?;
        assert!(report.contains('✓'), "no test ran:\n{report}");
        Ok(())
    }

    /// The samples are left in the subfolder `group`.
    pub(crate) fn parse(&self, group: &str, samples: &[Sample]) -> Outcome<Vec<Tree>> {
        fs::create_dir_all(self.folder.join(group))?;
        let mut paths = String::new();
        for (index, sample) in samples.iter().enumerate() {
            let path = format!("{group}/{index}.{}", self.language);
            fs::write(self.folder.join(&path), &sample.text)?;
            paths += &format!("{path}\n");
        }
        let list = self.folder.join(group).join("paths");
        fs::write(&list, paths)?;
        let mut command = self.command();
        // With `--time`, a line with the file's name ends each tree.
        command.args(["parse", "--debug-build", "--time", "--paths"]);
        let output = command.arg(list).output()?;

        let op_name = Regex::new(r"^\(op_name \[(\d+), (\d+)\]")?;
        let (mut trees, mut ops, mut previous) = (Vec::new(), BTreeMap::new(), "");
        let stdout = String::from_utf8_lossy(&output.stdout);
        for line in stdout.lines().map(str::trim_start) {
            if line.starts_with(&format!("{group}/")) {
                trees.push(Tree {
                    has_error: line.contains("(ERROR") || line.contains("(MISSING"),
                    ops: std::mem::take(&mut ops),
                });
            } else if line.starts_with("(op_name") {
                let start = op_name.captures(line).ok_or(line)?;
                let kind = previous.split(['(', ' ']).nth(2).ok_or(previous)?;
                ops.insert((start[1].parse()?, start[2].parse()?), kind.into());
            }
            previous = line;
        }
        let stderr = String::from_utf8_lossy(&output.stderr);
        assert_eq!(trees.len(), samples.len(), "{command:?}\n{stderr}");
        let is_clean = trees.iter().all(|tree| !tree.has_error);
        assert_eq!(output.status.success(), is_clean, "{command:?}\n{stderr}");
        Ok(trees)
    }
}

impl Sample {
    pub(crate) fn new(name: impl Into<String>, text: impl Into<Vec<u8>>) -> Self {
        let (name, text) = (name.into(), text.into());
        Self { name, text }
    }
}
