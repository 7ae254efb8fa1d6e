//! What the `RUN:` lines of a test say about how it is meant to be read.

/// The flags that run no pass, besides those that start with `mlir-`.
const READING_FLAGS: [&str; 6] = [
    "allow-unregistered-dialect",
    "no-implicit-module",
    "o",
    "split-input-file",
    "verify-diagnostics",
    "verify-roundtrip",
];

#[derive(Default)]
pub(super) struct RunLines {
    pub(super) allow_unregistered: bool,
    pub(super) no_implicit_module: bool,
    /// Whether all `expected-error` comments must be met by the parser and the verifier, rather
    /// than by a pass or another tool.
    pub(super) only_verify: bool,
}

impl RunLines {
    pub(super) fn read(text: &str) -> Self {
        let mut script = String::new();
        for line in text.lines() {
            let comment = line.trim().strip_prefix("//");
            if let Some(command) = comment.and_then(|it| it.trim_start().strip_prefix("RUN:")) {
                script += command.trim_end_matches('\\');
                script.push(if command.ends_with('\\') { ' ' } else { '\n' });
            }
        }
        let mut this = Self::default();
        for command in script.split(['\n', '|']) {
            let words = command.split_whitespace();
            let flags = words.clone().filter_map(|word| word.strip_prefix('-'));
            let flags = flags.filter_map(|flag| flag.trim_start_matches('-').split('=').next());
            let flags: Vec<_> = flags.filter(|flag| !flag.is_empty()).collect();
            let only_reads =
                |flag: &&str| READING_FLAGS.contains(flag) || flag.starts_with("mlir-");
            this.allow_unregistered |= flags.contains(&"allow-unregistered-dialect");
            this.no_implicit_module |= flags.contains(&"no-implicit-module");
            this.only_verify |= flags.contains(&"verify-diagnostics")
                && flags.iter().all(only_reads)
                && words.take(1).any(|tool| tool.ends_with("-opt"));
        }
        this
    }
}
