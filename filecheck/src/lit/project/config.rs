//! Reads lit's configuration files as far as they are plain data.
//!
//! They are Python programs, and are never run. A statement that could change what a test does is
//! either understood or listed as unread. The rest finds the project's build, which is not used.

use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use regex_lite::Regex;

use super::python::{self, Statement};
use crate::lit::Suite;
use crate::source::Source;

/// The files that start a suite, in the order in which lit reads them.
const ROOT_FILES: [&str; 6] = [
    "lit.site.cfg.py.in",
    "lit.site.cfg.in",
    "lit.site.cfg.py",
    "lit.site.cfg",
    "lit.cfg.py",
    "lit.cfg",
];
const LOCAL_FILES: [&str; 2] = ["lit.local.cfg.py", "lit.local.cfg"];
const SEARCH_PATHS: [&str; 4] = ["PATH", "PYTHONPATH", "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH"];

fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).expect("the regex is valid")
}

static MATTERS: LazyLock<Regex> = LazyLock::new(|| {
    regex(concat!(
        r"\bconfig\.(suffixes|excludes|unsupported|substitutions|available_features|environment",
        r"|pipefail|test_format|limit_to_features|test_retry_attempts|root|parent)\b.",
        r"|llvm_config\.\w+\(|lit_config\.(fatal|error|max)|[(,]config[,)]|\bexec\(|extra_args"
    ))
});

static CHANGES_NOTHING: LazyLock<Regex> = LazyLock::new(|| {
    regex(concat!(
        r"^(config\.test_format=(lit\.formats\.)?ShTest\([\w .=]*\)$|config\.pipefail=True$",
        r"|llvm_config\.(use_default_substitutions|with_system_environment)\(",
        r"|llvm_config\.add_tool_substitutions\([\w.,$\[\]]*\)$|lit\.llvm\.initialize\(",
        r"|[\w.]+=config\.\w+\.[\w.]+$)"
    ))
});

/// Sets a list to strings, or adds strings to it.
static LIST: LazyLock<Regex> = LazyLock::new(|| {
    regex(concat!(
        r"^config\.(suffixes|excludes|available_features)",
        r"(=|\+=|\|=|\.add|\.append|\.extend|\.update)(set)?[\[\](){}$,]+$"
    ))
});

/// What the files that govern one folder say.
#[derive(Default)]
pub(in crate::lit) struct Config {
    pub(in crate::lit) suffixes: Vec<String>,
    pub(in crate::lit) excludes: Vec<String>,
    pub(in crate::lit) features: Vec<String>,
    pub(in crate::lit) substitutions: Vec<(String, String)>,
    pub(in crate::lit) environment: Vec<(String, String)>,
    pub(in crate::lit) is_unsupported: bool,
    /// A diagnostic for each statement that was not understood.
    pub(in crate::lit) unread: Vec<String>,
}

impl Suite {
    /// The configuration of the tests in `folder`. Only an MLIR project's is read.
    pub(in crate::lit) fn config(&self, folder: &Path) -> Config {
        let mut config = Config::default();
        if self.project.is_none() || self.ignores_lit_config {
            return config;
        }
        let folder = Path::new(".").join(folder).canonicalize();
        let mut folders: Vec<_> = folder.iter().flat_map(|it| it.ancestors()).collect();
        let is_root = |folder: &&Path| ROOT_FILES.iter().any(|it| folder.join(it).is_file());
        if let Some(root) = folders.iter().position(is_root) {
            folders.truncate(root + 1);
        }
        for folder in folders.into_iter().rev() {
            let files = ROOT_FILES
                .iter()
                .chain(&LOCAL_FILES)
                .map(|it| folder.join(it));
            for file in files.filter(|it| it.is_file()) {
                config.read(&file, self);
            }
        }
        config
    }
}

impl Config {
    fn read(&mut self, file: &Path, suite: &Suite) {
        let here = std::env::current_dir().unwrap_or_default();
        let name = file.strip_prefix(here).unwrap_or(file).to_string_lossy();
        let text = match fs::read(file) {
            Ok(bytes) => String::from_utf8_lossy(&bytes).replace("\r\n", "\n"),
            Err(error) => {
                return (self.unread).push(format!("warning: cannot read '{name}': {error}\n"));
            }
        };
        let source = Source::new(&name, text.as_bytes(), false);
        for mut statement in python::statements(&text) {
            // CMake fills in a template's `@NAME@`.
            if name.ends_with(".in") && statement.strings.iter().any(|it| it.contains('@')) {
                statement.code.push('?');
            }
            if !(is_idle(&statement, suite) || !statement.is_nested && self.apply(&statement)) {
                let message = "this statement is not understood, and the tests run without it";
                (self.unread).push(source.diagnostic(statement.offset, "warning", message));
            }
        }
    }

    /// Returns whether the statement is understood.
    fn apply(&mut self, statement: &Statement) -> bool {
        let code = statement.code.replace(",)", ")");
        if let Some(found) = LIST.captures(&code) {
            let list = match &found[1] {
                "suffixes" => &mut self.suffixes,
                "excludes" => &mut self.excludes,
                _ => &mut self.features,
            };
            if &found[2] == "=" {
                list.clear();
            }
            list.extend_from_slice(&statement.strings);
            return true;
        }
        // To lit a substitution's name is a regular expression.
        let is_plain = |name: &str, others: &str| {
            !name.is_empty()
                && (name.chars()).all(|it| it.is_ascii_alphanumeric() || others.contains(it))
        };
        match (&*code, &statement.strings[..]) {
            ("config.unsupported=True", _) => self.is_unsupported = true,
            ("config.unsupported=False", _) => self.is_unsupported = false,
            ("config.substitutions.append(($,$))", [name, text]) if is_plain(name, "%{}_-") => {
                // As in lit, the first of two definitions counts.
                self.substitutions.insert(0, (name.clone(), text.clone()));
            }
            ("config.environment[$]=$" | "llvm_config.with_environment($,$)", [name, text])
                if is_plain(name, "_") =>
            {
                self.environment.push((name.clone(), text.clone()));
            }
            _ => return false,
        }
        true
    }
}

/// Whether it cannot change a test, or sets only what the suite has set already.
fn is_idle(statement: &Statement, suite: &Suite) -> bool {
    let Statement { code, strings, .. } = statement;
    let sets = |starts: &[&str], is_given: &dyn Fn(&str) -> bool| {
        starts.iter().any(|start| code.starts_with(start))
            && strings.first().is_some_and(|name| is_given(name))
    };
    let is_substituted = |name: &str| {
        super::is_known_substitution(name) || suite.substitutions.iter().any(|it| it.0 == name)
    };
    let is_feature = |name: &str| suite.features.iter().any(|it| it == name);
    let loads_root_file = code.starts_with("lit_config.load_config(")
        && (strings.last()).is_some_and(|path| ROOT_FILES.iter().any(|it| path.ends_with(it)));
    !MATTERS.is_match(code)
        || CHANGES_NOTHING.is_match(code)
        || loads_root_file
        || sets(&["config.substitutions.append(($,"], &is_substituted)
        || sets(&["config.available_features.add($)"], &is_feature)
        || sets(
            &["config.environment[$]", "llvm_config.with_environment($,"],
            &|name| SEARCH_PATHS.contains(&name),
        )
}
