//! What an input or a command names and the tool lacks, and whether MLIR 22 has it.

use std::fmt;

/// MLIR's names in three parts, with a line `-` between them: its dialects, the flags of its tools,
/// and its passes, each as `pass` or `pass:option,option`.
const NAMES: &str = include_str!("names.txt");

/// The kinds of thing that a tool may lack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MissingKind {
    /// A dialect.
    Dialect,
    /// An op of a dialect that the tool has.
    Op,
    /// The C++ or Rust of an op that was loaded from its declaration.
    Code,
    /// A flag, named without its dashes.
    Flag,
    /// A pass or a pass pipeline.
    Pass,
    /// The option of a pass, named as `pass{option}`.
    Option,
}

/// Something that the tool lacks. It displays as in `pass 'sparsifier'`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Missing {
    kind: MissingKind,
    name: String,
}

impl MissingKind {
    /// MLIR's names of this kind. Ops are not listed.
    pub(crate) fn names_in_mlir(self) -> Vec<String> {
        let part = |index| NAMES.split("\n-").nth(index).unwrap_or_default();
        let words = |index| part(index).split_whitespace();
        let passes = || words(2).map(|word| word.split_once(':').unwrap_or((word, "")));
        let options = |(pass, options): (&'static str, &'static str)| {
            (options.split_terminator(',')).map(move |option| Missing::option(pass, option).name)
        };
        match self {
            Self::Dialect => words(0).map(String::from).collect(),
            Self::Flag => words(1).map(String::from).collect(),
            Self::Pass => passes().map(|(pass, _)| pass.into()).collect(),
            Self::Option => passes().flat_map(options).collect(),
            Self::Op | Self::Code => Vec::new(),
        }
    }

    fn noun(self) -> &'static str {
        match self {
            Self::Dialect => "dialect",
            Self::Op => "op",
            Self::Code => "code of op",
            Self::Flag => "flag",
            Self::Pass => "pass",
            Self::Option => "pass option",
        }
    }
}

impl Missing {
    /// The `kind` of thing that is called `name`.
    pub fn new(kind: MissingKind, name: &str) -> Self {
        let name = name.to_owned();
        Self { kind, name }
    }

    /// An option of a pass that the tool has.
    pub fn option(pass: &str, option: &str) -> Self {
        Self::new(MissingKind::Option, &format!("{pass}{{{option}}}"))
    }

    /// What kind of thing it is.
    pub fn kind(&self) -> MissingKind {
        self.kind
    }

    /// What it is called.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whether MLIR is known to have it.
    pub fn is_in_mlir(&self) -> bool {
        self.kind.names_in_mlir().contains(&self.name)
    }

    /// What to tell the user, if MLIR has it.
    pub fn note(&self) -> Option<String> {
        let noun = self.kind.noun();
        (self.is_in_mlir()).then(|| format!("MLIR has this {noun}, and this tool does not"))
    }
}

impl fmt::Display for Missing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} '{}'", self.kind.noun(), self.name.escape_debug())
    }
}
